package dev.skep.formats.text;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.type.VarcharType;
import dev.skep.columns.vector.ArrayBuilder;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.StructBuilder;
import dev.skep.columns.vector.VectorBuilder;
import java.io.IOException;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// Reads JSON into the shape of a type, with every primitive value left as text.
final class JsonReaders {
  @FunctionalInterface
  interface Reader {
    /// Appends the value that begins at the current token, and stops on its last token.
    void read(JsonParser json, VectorBuilder out) throws IOException;
  }

  private JsonReaders() {}

  /// The type of what [#of] reads.
  static DataType asText(DataType type) {
    return switch (type) {
      case ArrayType array -> new ArrayType(asText(array.element()));
      case MapType map -> new MapType(Primitive.STRING, asText(map.value()));
      case StructType struct ->
          StructType.anonymous(struct.types().stream().map(JsonReaders::asText).toList());
      case UnionType _ -> throw SkepException.notSupported("A UNIONTYPE in a JSON table");
      case Primitive _, DecimalType _, CharType _, VarcharType _ -> Primitive.STRING;
    };
  }

  static Reader of(DataType type) {
    Reader present =
        switch (type) {
          case ArrayType array -> array(of(array.element()));
          case MapType map -> map(of(map.value()));
          case StructType struct -> struct(struct);
          case UnionType _, Primitive _, DecimalType _, CharType _, VarcharType _ ->
              (json, out) -> ((BytesBuilder) out).append(text(json));
        };
    return (json, out) -> {
      if (!json.hasCurrentToken() || json.hasToken(JsonToken.VALUE_NULL)) {
        out.appendNull();
      } else {
        present.read(json, out);
      }
    };
  }

  /// An object or array in a primitive column is kept as JSON.
  private static String text(JsonParser json) throws IOException {
    if (json.currentToken().isScalarValue()) {
      return json.getText();
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = JsonRows.JSON.createGenerator(text)) {
      copy.copyCurrentStructure(json);
    }
    return text.toString();
  }

  private static Reader array(Reader element) {
    return (json, out) -> {
      expect(json, JsonToken.START_ARRAY, "an array");
      ArrayBuilder array = (ArrayBuilder) out;
      while (json.nextToken() != JsonToken.END_ARRAY) {
        element.read(json, array.elements());
      }
      array.endValue();
    };
  }

  private static Reader map(Reader value) {
    return (json, out) -> {
      expect(json, JsonToken.START_OBJECT, "an object");
      ArrayBuilder map = (ArrayBuilder) out;
      StructBuilder entries = (StructBuilder) map.elements();
      while (json.nextToken() != JsonToken.END_OBJECT) {
        ((BytesBuilder) entries.field(0)).append(json.currentName());
        json.nextToken();
        value.read(json, entries.field(1));
        entries.endValue();
      }
      map.endValue();
    };
  }

  /// Hive also finds a field by its position, as `_col0`. Of two keys for one field, the first
  /// counts.
  private static Reader struct(StructType type) {
    List<Reader> members = type.types().stream().map(JsonReaders::of).toList();
    Map<String, Integer> positions = new HashMap<>();
    for (int i = 0; i < members.size(); i++) {
      positions.putIfAbsent("_col" + i, i);
      positions.put(type.fields().get(i).name().toLowerCase(Locale.ROOT), i);
    }
    return (json, out) -> {
      expect(json, JsonToken.START_OBJECT, "an object");
      StructBuilder struct = (StructBuilder) out;
      while (json.nextToken() != JsonToken.END_OBJECT) {
        Integer position = positions.get(json.currentName().toLowerCase(Locale.ROOT));
        json.nextToken();
        if (position == null || struct.field(position).size() > struct.size()) {
          json.skipChildren();
        } else {
          members.get(position).read(json, struct.field(position));
        }
      }
      for (int i = 0; i < members.size(); i++) {
        if (struct.field(i).size() == struct.size()) {
          struct.field(i).appendNull();
        }
      }
      struct.endValue();
    };
  }

  private static void expect(JsonParser json, JsonToken token, String what) throws IOException {
    if (!json.hasToken(token)) {
      throw new JsonParseException(
          json, "expected %s, found %s".formatted(what, Shown.quoted(json.getText())));
    }
  }
}
