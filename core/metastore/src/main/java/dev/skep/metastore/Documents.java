package dev.skep.metastore;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.storage.Location;
import java.io.IOException;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Records as JSON. The names of their components are thus part of the stored format, as are the
/// names of the cases of a sealed interface.
public final class Documents {
  private static final Gson JSON =
      new GsonBuilder()
          .disableHtmlEscaping()
          .registerTypeAdapterFactory(new PartitionLists())
          .registerTypeAdapter(Location.class, new AsText<>(Location::parse).nullSafe())
          .registerTypeAdapter(Instant.class, new AsText<>(Instant::parse).nullSafe())
          .registerTypeAdapter(Part.class, new AsWritten())
          .registerTypeAdapterFactory(new SealedInterfaces())
          .create();

  /// A value that is written before the document that holds it, and is read as that value.
  public record Part(String json) {
    public static Part of(Object value) {
      return new Part(write(value));
    }
  }

  private Documents() {}

  public static String write(Object value) {
    return JSON.toJson(value);
  }

  /// Says which case of a sealed interface the value is.
  public static <T> String write(T value, Class<T> kind) {
    return JSON.toJson(value, kind);
  }

  public static <T> T read(String document, Class<T> kind) {
    try {
      return JSON.fromJson(document, kind);
    } catch (JsonParseException e) {
      throw new SkepException(
          ErrorCode.METASTORE_FAILED,
          "The metastore holds a damaged %s record; restore it from a backup"
              .formatted(kind.getSimpleName()),
          e);
    }
  }

  private static final class AsWritten extends TypeAdapter<Part> {
    @Override
    public void write(JsonWriter out, Part part) throws IOException {
      out.jsonValue(part.json());
    }

    @Override
    public Part read(JsonReader in) {
      return new Part(JsonParser.parseReader(in).toString());
    }
  }

  private static final class AsText<T> extends TypeAdapter<T> {
    private final Function<String, T> parser;

    AsText(Function<String, T> parser) {
      this.parser = parser;
    }

    @Override
    public void write(JsonWriter out, T value) throws IOException {
      out.value(value.toString());
    }

    @Override
    public T read(JsonReader in) throws IOException {
      return parser.apply(in.nextString());
    }
  }

  /// Writes `{"Case": {…}}`, and reads no class that the interface does not permit.
  private static final class SealedInterfaces implements TypeAdapterFactory {
    @Override
    public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
      Class<? super T> kind = type.getRawType();
      if (!kind.isInterface() || !kind.isSealed()) {
        return null;
      }
      return new TypeAdapter<T>() {
        @Override
        public void write(JsonWriter out, T value) throws IOException {
          gson.toJson(
              value, value.getClass(), out.beginObject().name(value.getClass().getSimpleName()));
          out.endObject();
        }

        @Override
        public T read(JsonReader in) throws IOException {
          in.beginObject();
          String name = in.nextName();
          Type permitted =
              Stream.of(kind.getPermittedSubclasses())
                  .filter(candidate -> candidate.getSimpleName().equals(name))
                  .findFirst()
                  .orElseThrow(() -> new JsonParseException("No such case: " + name));
          T value = gson.fromJson(in, permitted);
          in.endObject();
          return value;
        }
      }.nullSafe();
    }
  }
}
