package io.hiveingestion.runtime.join;

import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.hive.read.HiveTable;
import io.hiveingestion.runtime.hive.read.RowCursor;
import io.hiveingestion.runtime.hive.read.TableSplit;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.RowType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One reading of a table into a {@link Dimension}. It holds its room until it is closed. */
final class Load implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Load.class);

  /** A table that does not fit is read on to tell its size, up to so many times the room. */
  private static final int MOST_MEASURED = 8;

  /** The old copy cannot stand in for this one for long, since waiting cures nothing. */
  static final class Refused extends RuntimeException {
    final Failure.Reason reason;

    Refused(Failure.Reason reason, String message) {
      super(message);
      this.reason = reason;
    }
  }

  private final DimensionSpec spec;
  private final Room room;
  private final List<RowType.RowField> fields;
  private final KeyEncoder keys;
  private final ValueCodec codec;
  private final Bytes entry = new Bytes();
  private final Pages pages = new Pages();

  private long first = Dimension.NONE;
  private long last = Dimension.NONE;
  private long entries;
  private long entryBytes;
  private long taken;
  private boolean fits = true;
  private long unreadable;
  private String firstUnreadable = "";

  Load(DimensionSpec spec, Room room) {
    this.spec = spec;
    this.room = room;
    fields = Stream.concat(spec.keys().stream(), spec.columns().stream()).distinct().toList();
    keys = new KeyEncoder(spec.keys().stream().map(RowType.RowField::getType).toList());
    codec = new ValueCodec(new RowType(spec.columns()));
  }

  Dimension read(HiveTable table, List<TableSplit> splits) {
    int[] columns = fields.stream().mapToInt(field -> positionOf(field, table)).toArray();
    Value row = new Value();
    for (TableSplit split : splits) {
      try (RowCursor cursor = table.open(split, columns)) {
        addAll(cursor, row, split);
      }
    }
    if (!fits) {
      throw tooLarge("");
    }
    if (unreadable > 0) {
      String report =
          "%d lines of %s cannot be read, and match nothing. The first is in %s"
              .formatted(unreadable, spec.table(), firstUnreadable);
      if (entries == 0) {
        throw new Refused(Failure.Reason.TABLE_MISMATCH, report);
      }
      LOG.warn(report);
    }
    return new Dimension(pages, first, entries);
  }

  @Override
  public void close() {
    room.giveBack(taken);
    taken = 0;
  }

  private void addAll(RowCursor cursor, Value row, TableSplit split) {
    int[] keySlots = spec.keys().stream().mapToInt(fields::indexOf).toArray();
    int[] columnSlots = spec.columns().stream().mapToInt(fields::indexOf).toArray();
    Value key = new Value();
    key.setChildren(keySlots.length);
    Value columns = new Value();
    columns.setChildren(columnSlots.length);
    while (!Thread.currentThread().isInterrupted()) {
      try {
        if (!cursor.next(row)) {
          return;
        }
        if (keys.encode(pick(row, keySlots, key), entry)) {
          add(pick(row, columnSlots, columns));
        }
      } catch (Rejection rejection) {
        if (unreadable++ == 0) {
          firstUnreadable =
              "%s at %d: %s".formatted(split.path(), cursor.position(), rejection.getMessage());
        }
      }
    }
    throw new CancellationException();
  }

  private static Value pick(Value row, int[] slots, Value into) {
    for (int i = 0; i < slots.length; i++) {
      into.shareChild(i, row.child(slots[i]));
    }
    return into;
  }

  /** The entry holds the key already. */
  private void add(Value columns) {
    int keyLength = entry.position;
    if (keyLength > Pages.LONGEST_KEY) {
      throw new Rejection(Rejection.Code.TOO_LARGE, "The key has 16 MB or more.");
    }
    codec.write(columns, entry);
    entries++;
    entryBytes += fits ? pages.costOf(entry) : Pages.sizeOf(entry);
    if (fits && size() > taken) {
      long more = size() - taken + Pages.PAGE_BYTES;
      fits = room.take(more);
      taken += fits ? more : 0;
    }
    if (fits) {
      long address = pages.add(entry, keyLength);
      if (last == Dimension.NONE) {
        first = address;
      } else {
        pages.setLink(last, address);
      }
      last = address;
    } else if (size() > MOST_MEASURED * room.capacity()) {
      throw tooLarge("more than ");
    }
  }

  private long size() {
    return entryBytes + Dimension.indexBytes(entries);
  }

  private int positionOf(RowType.RowField field, HiveTable table) {
    int position = table.columns().getFields().indexOf(field);
    if (position < 0) {
      throw new Refused(
          Failure.Reason.TABLE_MISMATCH,
          "The joined table %s no longer has the column %s. Put it back, or start the job again to use the table as it is now."
              .formatted(spec.table(), field.asSummaryString()));
    }
    return position;
  }

  private Refused tooLarge(String atLeast) {
    return new Refused(
        Failure.Reason.DIMENSION_TOO_LARGE,
        "The joined table %s takes %s%d MB in memory for %s%d rows, and a reload holds two copies. Joins may take half of the heap, which is %d MB, and other copies hold %d MB of that. Raise spec.runtime.memory, or for 'hive-ingest run' -Xmx in JAVA_OPTS; or use fewer of the table's columns."
            .formatted(
                spec.table(),
                atLeast,
                megabytes(size()),
                atLeast,
                entries,
                megabytes(room.capacity()),
                megabytes(room.taken() - taken)));
  }

  private static long megabytes(long bytes) {
    return Math.round(Math.ceil(bytes / (double) (1 << 20)));
  }
}
