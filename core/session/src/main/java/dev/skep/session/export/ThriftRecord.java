package dev.skep.session.export;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A struct in Thrift's JSON, whose fields are known by number and tagged with their kind. Reading
/// text of another shape throws an unchecked exception.
record ThriftRecord(JsonObject fields) {
  ThriftRecord() {
    this(new JsonObject());
  }

  static ThriftRecord parse(String text) {
    return new ThriftRecord(JsonParser.parseString(text).getAsJsonObject());
  }

  ThriftRecord text(int field, @Nullable String value) {
    return value == null ? this : put(field, "str", new JsonPrimitive(value));
  }

  ThriftRecord number(int field, long value) {
    return put(field, "i32", new JsonPrimitive(value));
  }

  ThriftRecord flag(int field, boolean value) {
    return put(field, "tf", new JsonPrimitive(value ? 1 : 0));
  }

  ThriftRecord struct(int field, ThriftRecord value) {
    return put(field, "rec", value.fields);
  }

  ThriftRecord texts(int field, List<String> values) {
    return list(field, "str", values.stream().map(JsonPrimitive::new).toList());
  }

  ThriftRecord structs(int field, List<ThriftRecord> values) {
    return list(field, "rec", values.stream().map(ThriftRecord::fields).toList());
  }

  ThriftRecord map(int field, Map<String, String> entries) {
    JsonObject pairs = new JsonObject();
    entries.forEach(pairs::addProperty);
    JsonArray map = new JsonArray();
    map.add("str");
    map.add("str");
    map.add(entries.size());
    map.add(pairs);
    return put(field, "map", map);
  }

  private ThriftRecord list(int field, String kind, List<? extends JsonElement> values) {
    JsonArray list = new JsonArray();
    list.add(kind);
    list.add(values.size());
    values.forEach(list::add);
    return put(field, "lst", list);
  }

  private ThriftRecord put(int field, String kind, JsonElement value) {
    JsonObject tagged = new JsonObject();
    tagged.add(kind, value);
    fields.add(Integer.toString(field), tagged);
    return this;
  }

  Optional<String> text(int field) {
    return get(field, "str").map(JsonElement::getAsString);
  }

  int number(int field) {
    return get(field, "i32").orElseThrow().getAsInt();
  }

  ThriftRecord struct(int field) {
    return new ThriftRecord(get(field, "rec").orElseThrow().getAsJsonObject());
  }

  List<String> texts(int field) {
    return elements(field).map(JsonElement::getAsString).toList();
  }

  List<ThriftRecord> structs(int field) {
    return elements(field).map(value -> new ThriftRecord(value.getAsJsonObject())).toList();
  }

  Map<String, String> map(int field) {
    Map<String, String> entries = new HashMap<>();
    get(field, "map")
        .map(map -> map.getAsJsonArray().get(3).getAsJsonObject().asMap())
        .ifPresent(pairs -> pairs.forEach((key, value) -> entries.put(key, value.getAsString())));
    return entries;
  }

  /// They follow their kind and their number.
  private Stream<JsonElement> elements(int field) {
    return get(field, "lst").stream()
        .flatMap(list -> list.getAsJsonArray().asList().stream().skip(2));
  }

  private Optional<JsonElement> get(int field, String kind) {
    return Optional.ofNullable(fields.getAsJsonObject(Integer.toString(field)))
        .map(tagged -> tagged.get(kind));
  }

  @Override
  public String toString() {
    return fields.toString();
  }
}
