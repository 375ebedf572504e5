package io.hiveingestion.runtime.decode.avro;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import io.hiveingestion.runtime.decode.FieldPath;
import io.hiveingestion.runtime.decode.RawDecoder;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.row.Names;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Decides, once for each schema, how its values reach the columns. */
final class AvroReaders {
  private static final AvroReader NOTHING = (in, into) -> {};

  private final Evolution evolution;
  private final ZoneId zone;

  AvroReaders(Evolution evolution, ZoneId zone) {
    this.evolution = evolution;
    this.zone = zone;
  }

  /** Adds a row for a record, or for each record of an array. */
  AvroReader rows(Schema schema, List<Target> columns, int width) {
    if (schema.isUnion()) {
      return AvroReader.union(schema, branch -> rows(branch, columns, width));
    }
    if (schema.getType() == Schema.Type.ARRAY) {
      AvroReader each = rows(schema.getElementType(), columns, width);
      return (in, rows) -> {
        for (int left = in.readBlock(); left > 0; left = in.afterItem(left)) {
          in.countValues(1);
          each.read(in, rows);
        }
      };
    }
    if (schema.getType() == Schema.Type.NULL) {
      return NOTHING;
    }
    if (schema.getType() != Schema.Type.RECORD || !hasAny(schema, columns)) {
      return AvroReader.refusing(
          Rejection.Code.NOT_A_RECORD,
          "The message's schema, %s, has a field for none of the columns. Check the topic, and the columns' names and paths."
              .formatted(schema.getFullName()));
    }
    AvroReader fields = fields(schema, columns);
    return (in, rows) -> {
      in.countValues(width);
      Value row = rows.addChild();
      row.setChildren(width);
      fields.read(in, row);
    };
  }

  private boolean hasAny(Schema record, List<Target> columns) {
    List<String> names = evolution.names(record);
    return columns.isEmpty()
        || columns.stream()
            .anyMatch(column -> !matches(column.steps().getFirst(), names).isEmpty());
  }

  /** Fills a row's targets, which are this value or lie within it. */
  private AvroReader targets(Schema schema, List<Target> targets) {
    List<AvroReader> readers = new ArrayList<>();
    List<Target> deeper = new ArrayList<>();
    for (Target target : targets) {
      if (target.steps().isEmpty()) {
        readers.add(slot(value(schema, target.type(), target.format()), target));
      } else {
        deeper.add(target);
      }
    }
    if (!deeper.isEmpty()) {
      readers.add(within(schema, deeper));
    }
    if (readers.size() <= 1) {
      return readers.isEmpty() ? (in, row) -> in.skip(schema) : readers.getFirst();
    }
    return (in, row) -> {
      int start = in.position();
      for (int i = 0; i < readers.size(); i++) {
        in.rewind(start);
        readers.get(i).read(in, row);
      }
    };
  }

  private static AvroReader slot(AvroReader value, Target target) {
    int slot = target.slot();
    return (in, row) -> {
      try {
        value.read(in, row.child(slot));
      } catch (Rejection rejection) {
        throw rejection.in(target.name());
      }
    };
  }

  private AvroReader within(Schema schema, List<Target> targets) {
    return switch (schema.getType()) {
      case NULL -> NOTHING;
      case UNION -> AvroReader.union(schema, branch -> within(branch, targets));
      case RECORD -> fields(schema, targets);
      case ARRAY -> items(schema.getElementType(), false, targets);
      case MAP -> items(schema.getValueType(), true, targets);
      default ->
          slot(
              AvroReader.refusing(
                  Rejection.Code.BAD_VALUE,
                  "has a path that leads into an Avro %s. Check the path."
                      .formatted(schema.getName())),
              targets.getFirst());
    };
  }

  private AvroReader fields(Schema record, List<Target> targets) {
    List<Evolution.Default> defaults = evolution.defaults(record);
    List<String> names = new ArrayList<>(evolution.names(record));
    int written = names.size();
    defaults.forEach(absent -> names.add(absent.name()));
    ListMultimap<Integer, Target> byField = ArrayListMultimap.create();
    for (Map.Entry<FieldPath.Step, List<Target>> step : Target.byNextStep(targets).entrySet()) {
      List<Integer> found = matches(step.getKey(), names);
      if (found.size() > 1) {
        return slot(
            AvroReader.refusing(
                Rejection.Code.AMBIGUOUS,
                "matches the fields %s equally well. Name the right one in the column's path."
                    .formatted(found.stream().map(names::get).toList())),
            step.getValue().getFirst());
      }
      found.forEach(field -> byField.putAll(field, step.getValue()));
    }
    AvroReader[] fields =
        IntStream.range(0, names.size())
            .filter(field -> field < written || byField.containsKey(field))
            .mapToObj(field ->
                field < written
                    ? targets(record.getFields().get(field).schema(), byField.get(field))
                    : constant(defaults.get(field - written), byField.get(field)))
            .toArray(AvroReader[]::new);
    return (in, row) -> {
      for (AvroReader field : fields) {
        field.read(in, row);
      }
    };
  }

  private AvroReader constant(Evolution.Default absent, List<Target> targets) {
    AvroReader reader = targets(absent.schema(), targets);
    AvroInput value = new AvroInput();
    return (in, row) -> {
      value.start(absent.bytes().bytes(), 0, absent.bytes().size());
      reader.read(value, row);
    };
  }

  /** The field of exactly that name, or else all that differ only in case and separators. */
  private static List<Integer> matches(FieldPath.Step step, List<String> names) {
    if (!(step instanceof FieldPath.Field field)) {
      return List.of();
    }
    return names.contains(field.name())
        ? List.of(names.indexOf(field.name()))
        : IntStream.range(0, names.size())
            .filter(i -> Names.loose(names.get(i)).equals(Names.loose(field.name())))
            .boxed()
            .toList();
  }

  /** Picks an array's elements by position, or a map's values by key. */
  private AvroReader items(Schema item, boolean keyed, List<Target> targets) {
    Map<FieldPath.Step, AvroReader> readers =
        Map.copyOf(
            Maps.transformValues(Target.byNextStep(targets), picked -> targets(item, picked)));
    AvroReader skip = targets(item, List.of());
    return (in, row) -> {
      int index = 0;
      for (int left = in.readBlock(); left > 0; left = in.afterItem(left)) {
        FieldPath.Step step =
            keyed ? new FieldPath.Field(in.readString().text()) : new FieldPath.Element(index++);
        readers.getOrDefault(step, skip).read(in, row);
      }
    };
  }

  private AvroReader value(Schema schema, LogicalType type, @Nullable String format) {
    return switch (schema.getType()) {
      case NULL -> NOTHING;
      case UNION -> AvroReader.union(schema, branch -> value(branch, type, format));
      case RECORD, ARRAY, MAP -> nested(schema, type);
      default -> SimpleReaders.of(schema, type, format, zone);
    };
  }

  private AvroReader nested(Schema schema, LogicalType type) {
    if (type instanceof RowType row && schema.getType() != Schema.Type.ARRAY) {
      AvroReader fields = within(schema, Target.of(row));
      int width = row.getFieldCount();
      return (in, into) -> {
        in.countValues(width);
        into.setChildren(width);
        fields.read(in, into);
      };
    }
    if (type instanceof ArrayType array && schema.getType() == Schema.Type.ARRAY) {
      return array(value(schema.getElementType(), array.getElementType(), null));
    }
    if (type instanceof MapType map && schema.getType() == Schema.Type.MAP) {
      return map(
          TextConverter.to(map.getKeyType(), null, zone),
          value(schema.getValueType(), map.getValueType(), null));
    }
    // A STRING keeps the JSON. Any other type reads it as it would in the json format.
    AvroJson json = new AvroJson();
    TextConverter converter = RawDecoder.converterFromText(type, null, zone);
    return (in, into) -> {
      byte[] text = json.read(schema, in);
      in.countValues(text.length / 32);
      converter.convert(text, 0, text.length, into);
    };
  }

  private static AvroReader array(AvroReader element) {
    return (in, into) -> {
      into.setChildren(0);
      for (int left = in.readBlock(); left > 0; left = in.afterItem(left)) {
        in.countValues(1);
        try {
          element.read(in, into.addChild());
        } catch (Rejection rejection) {
          throw rejection.in("[" + (into.size() - 1) + "]");
        }
      }
    };
  }

  private static AvroReader map(TextConverter keys, AvroReader values) {
    return (in, into) -> {
      into.setChildren(0);
      Set<Object> seen = new HashSet<>();
      for (int left = in.readBlock(); left > 0; left = in.afterItem(left)) {
        in.countValues(2);
        Value text = in.readString();
        Value key = into.addChild();
        keys.convert(text.bytes(), text.offset(), text.size(), key);
        if (key.isNull() || !seen.add(key.identity())) {
          throw Rejection.of(
              Rejection.Code.AMBIGUOUS,
              text.bytes(),
              text.offset(),
              text.size(),
              "is empty or there twice, and a MAP holds each key once. Use STRING to keep all.");
        }
        values.read(in, into.addChild());
      }
    };
  }
}
