package dev.skep.metastore.sql;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.storage.Location;
import java.io.IOException;

/// Records as JSON. The names of their components are thus part of the stored format.
final class Documents {
  private static final Gson JSON =
      new GsonBuilder()
          .disableHtmlEscaping()
          .registerTypeAdapter(Location.class, new LocationAdapter())
          .create();

  private Documents() {}

  static String write(Record record) {
    return JSON.toJson(record);
  }

  static <T extends Record> T read(String document, Class<T> kind) {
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

  private static final class LocationAdapter extends TypeAdapter<Location> {
    @Override
    public void write(JsonWriter out, Location location) throws IOException {
      out.value(location.toString());
    }

    @Override
    public Location read(JsonReader in) throws IOException {
      return Location.parse(in.nextString());
    }
  }
}
