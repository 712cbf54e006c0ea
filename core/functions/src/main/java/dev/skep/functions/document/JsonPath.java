package dev.skep.functions.document;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.functions.string.Needle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A path of `get_json_object`, with Hive's meaning. For one thread.
///
/// A key applied to an array gathers that member of each object in it, splicing in members that are
/// arrays. Subscripts apply to every value chosen so far; if they leave just one, it stands alone.
final class JsonPath {
  private static final Pattern SUBSCRIPT = Pattern.compile("\\[([0-9]+|\\*)]");
  private static final int EVERY = -1;

  /// @param key null in a first step that has only subscripts
  private record Step(@Nullable Needle key, int[] subscripts) {}

  private final boolean isValid;
  private final Step[] steps;

  private int[] chosen = new int[16];
  private int count;
  private int[] found = new int[16];
  private int foundCount;

  /// Whether the chosen values are the elements of an array that the document does not hold.
  private boolean isGathered;

  JsonPath(Bytes text) {
    String path = text.toString().replaceFirst("^\\$\\.\\[", "\\$[");
    List<Step> parsed = new ArrayList<>();
    String[] parts = path.split("\\.", -1);
    boolean wellFormed = parts[0].equals("$") || parts[0].startsWith("$[");
    for (int i = parts[0].equals("$") ? 1 : 0; i < parts.length; i++) {
      String key = parts[i].split("\\[", -1)[0];
      wellFormed &= !key.isEmpty();
      parsed.add(new Step(i == 0 ? null : Needle.of(Bytes.of(key)), subscripts(parts[i])));
    }
    isValid = wellFormed;
    steps = parsed.toArray(Step[]::new);
  }

  /// Appends what the path leads to in a parsed document, or NULL.
  void append(JsonDocument document, JsonText text, BytesBuilder out) {
    if (!isValid || !fitsRoot(document.kind(JsonDocument.ROOT)) || !follow(document)) {
      out.appendNull();
    } else if (isGathered) {
      for (int i = 0; i < count; i++) {
        out.write(i == 0 ? '[' : ',');
        text.write(chosen[i], out);
      }
      out.write(']');
      out.endValue();
    } else {
      text.append(chosen[0], out);
    }
  }

  private boolean fitsRoot(byte kind) {
    return steps.length == 0
        ? kind == '{' || kind == '['
        : kind == (steps[0].key == null ? '[' : '{');
  }

  private boolean follow(JsonDocument document) {
    chosen[0] = JsonDocument.ROOT;
    count = 1;
    isGathered = false;
    for (int i = 0; i < steps.length && count > 0; i++) {
      Step step = steps[i];
      if (step.key != null) {
        takeMembers(document, step.key);
      }
      for (int subscript : step.subscripts) {
        takeElements(document, subscript);
      }
      if (step.subscripts.length > 0) {
        isGathered = count > 1;
      }
    }
    return count > 0;
  }

  private void takeMembers(JsonDocument document, Needle key) {
    if (!isGathered && document.kind(chosen[0]) == '[') {
      takeElements(document, EVERY);
      isGathered = true;
    }
    for (int i = 0; i < count; i++) {
      int member =
          document.kind(chosen[i]) == '{' ? document.member(chosen[i], key) : JsonDocument.ABSENT;
      if (document.isNull(member)) {
        continue;
      }
      if (isGathered && document.kind(member) == '[') {
        addElements(document, member, EVERY);
      } else {
        add(member);
      }
    }
    keepFound();
  }

  private void takeElements(JsonDocument document, int subscript) {
    for (int i = 0; i < count; i++) {
      if (!isGathered) {
        addElements(document, chosen[i], subscript);
      } else if (subscript == EVERY || subscript == i) {
        add(chosen[i]);
      }
    }
    isGathered = false;
    keepFound();
  }

  private void addElements(JsonDocument document, int array, int subscript) {
    int end = document.kind(array) == '[' ? document.successor(array) : 0;
    for (int value = array + 1, index = 0; value < end; value = document.successor(value)) {
      if (subscript == EVERY || subscript == index++) {
        add(value);
      }
    }
  }

  private void add(int value) {
    if (foundCount == found.length) {
      found = Arrays.copyOf(found, Capacity.grow(foundCount, foundCount + 1L));
      chosen = Arrays.copyOf(chosen, found.length);
    }
    found[foundCount++] = value;
  }

  private void keepFound() {
    for (count = 0; count < foundCount; count++) {
      chosen[count] = found[count];
    }
    foundCount = 0;
  }

  private static int[] subscripts(String part) {
    return SUBSCRIPT
        .matcher(part)
        .results()
        .map(match -> match.group(1))
        .mapToInt(digits -> digits.equals("*") ? EVERY : (int) Double.parseDouble(digits))
        .toArray();
  }
}
