package io.headrace.simulator.jethro.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.sql.Types;
import org.jspecify.annotations.Nullable;

/**
 * The stand-in's own protocol. A socket carries one request (instance, user, password, SQL) and its reply, a series of
 * frames. A timestamp travels as the microseconds of its clock reading since 1970.
 */
public final class Wire {
    public static final int BUSY = 'B';
    public static final int ERROR = 'E';
    public static final int COLUMNS = 'C';
    public static final int ROW = 'R';
    public static final int END = 'Z';

    private Wire() {}

    public static void writeText(DataOutputStream out, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    public static String readText(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return new String(bytes, UTF_8);
    }

    public static void writeCell(DataOutputStream out, int type, @Nullable Object cell) throws IOException {
        out.writeBoolean(cell != null);
        if (cell != null) {
            switch (type) {
                case Types.VARCHAR -> writeText(out, (String) cell);
                case Types.REAL, Types.DOUBLE -> out.writeDouble(((Number) cell).doubleValue());
                default -> out.writeLong(((Number) cell).longValue());
            }
        }
    }

    public static @Nullable Object readCell(DataInputStream in, int type) throws IOException {
        if (!in.readBoolean()) {
            return null;
        }
        return switch (type) {
            case Types.VARCHAR -> readText(in);
            case Types.REAL -> (float) in.readDouble();
            case Types.DOUBLE -> in.readDouble();
            case Types.INTEGER -> (int) in.readLong();
            default -> in.readLong();
        };
    }
}
