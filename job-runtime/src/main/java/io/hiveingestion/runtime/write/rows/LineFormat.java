package io.hiveingestion.runtime.write.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveingestion.runtime.hive.FileLayout;
import io.hiveingestion.runtime.hive.SinkTable;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.types.logical.RowType;
import org.apache.hadoop.hive.serde2.ByteStream;

/**
 * A line for each row, of delimited text or of JSON, with the header and footer that readers skip.
 */
public final class LineFormat extends RowFormat {
  private static final int PIECE_BYTES = 1 << 18;

  private final String extension;
  private final byte[] header;
  private final byte[] footer;

  private LineFormat(
      RowType rows, SinkTable table, ZoneId zone, RowEncoder line, String title, String extension) {
    super(rows, table.columns(), zone, line);
    FileLayout layout = table.layout();
    this.extension = extension;
    this.header = (title + "\n").repeat(layout.headerLines()).getBytes(layout.charset());
    this.footer = "\n".repeat(layout.footerLines()).getBytes(layout.charset());
  }

  public static LineFormat delimited(RowType rows, SinkTable table, ZoneId zone) {
    FileLayout layout = table.layout();
    RowEncoder line = new DelimitedEncoders(layout).line(table.columns());
    String title =
        String.join(
            Character.toString(layout.delimiters().getSeparators()[0] & 0xFF),
            layout.columnNames());
    return new LineFormat(rows, table, zone, inCharset(line, layout.charset()), title, ".txt");
  }

  public static LineFormat json(RowType rows, SinkTable table, ZoneId zone) {
    RowEncoder line = new JsonEncoders(table.layout()).of(table.columns());
    return new LineFormat(rows, table, zone, line, "{}", ".json");
  }

  @Override
  public String extension() {
    return extension;
  }

  @Override
  public OpenFile open() {
    return new Lines();
  }

  private static RowEncoder inCharset(RowEncoder line, Charset charset) {
    if (charset.equals(UTF_8)) {
      return line;
    }
    return (row, out) -> {
      line.encode(row, out);
      try {
        ByteBuffer bytes =
            charset
                .newEncoder()
                .encode(UTF_8.decode(ByteBuffer.wrap(out.getData(), 0, out.getLength())));
        out.reset();
        out.write(bytes.array(), bytes.arrayOffset(), bytes.limit());
      } catch (CharacterCodingException e) {
        throw new Rejection(
            Rejection.Code.BAD_VALUE,
            "The row has a character that %s, the table's serialization.encoding, lacks. Use a table in UTF-8."
                .formatted(charset));
      }
    };
  }

  /** Held in pieces, so that a large file is never copied to grow. */
  private final class Lines implements OpenFile {
    private final List<byte[]> pieces = new ArrayList<>();
    private final ByteStream.Output last = new ByteStream.Output();
    private long held;

    @Override
    public void add(Value row) {
      ByteStream.Output line = encode(row);
      last.write(line.getData(), 0, line.getLength());
      last.write('\n');
      if (last.getLength() >= PIECE_BYTES) {
        pieces.add(last.toByteArray());
        held += last.getLength();
        last.reset();
      }
    }

    @Override
    public long memory() {
      return held + last.getData().length;
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
      out.write(header);
      for (byte[] piece : pieces) {
        out.write(piece);
      }
      last.writeTo(out);
      out.write(footer);
    }
  }
}
