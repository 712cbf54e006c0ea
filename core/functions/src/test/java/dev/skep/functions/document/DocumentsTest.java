package dev.skep.functions.document;

import static dev.skep.functions.Calls.call;
import static dev.skep.functions.string.Texts.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.vector.Bytes;
import dev.skep.functions.string.Texts;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentsTest {
  private final Random random = new Random(1);

  @Test
  void everyTruncationOfADocumentIsMalformed() {
    String json = "{\"a\":[1,-2.5E+3,true,null,{\"b\\u0041\":\"x\\\"\"}], \"c\" : {}}";
    List<@Nullable String> prefixes = new ArrayList<>();
    IntStream.rangeClosed(0, json.length()).forEach(end -> prefixes.add(json.substring(0, end)));
    String whole = "{\"a\":[1,-2500.0,true,null,{\"bA\":\"x\\\"\"}],\"c\":{}}";
    check("get_json_object", prefixes, text -> text.equals(json) ? whole : null, "$");
  }

  @Test
  void whatIsWrittenOfRandomTokensReadsBackUnchanged() {
    int wellFormed = 0;
    for (int round = 0; round < 3000; round++) {
      String json =
          "[" + Texts.random(random, "[|]|{|}|\"a\":|\"\\n\"|,|1|-|.5|e1| |null|\\|\"", 5) + "]";
      Object written = call("get_json_object", json, "$");
      if (written != null) {
        wellFormed++;
        assertThat(call("get_json_object", written, "$")).as(json).isEqualTo(written);
      }
    }
    assertThat(wellFormed).isBetween(300, 2000);
  }

  @Test
  void jsonNestedPastTheLimitIsMalformed() {
    String deepest = "[".repeat(1000) + "1" + "]".repeat(1000);
    assertThat(call("get_json_object", deepest, "$")).isEqualTo(deepest);
    assertThat(call("get_json_object", "[" + deepest + "]", "$")).isNull();
    assertThat(call("get_json_object", "[".repeat(1_000_000), "$")).isNull();
  }

  @Test
  void urlsArePartedAsJavaPartsThem() {
    List<@Nullable String> urls = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      urls.add(
          List.of("http://h", "HTTPS://u:p@h", " ftp://", "file:/", "nope://h").get(i % 5)
              + Texts.random(random, "a.b|/|/x|?|#|k=1|&|:|:80", 5));
    }
    Map<String, Function<URL, @Nullable String>> parts =
        Map.of(
            "PROTOCOL", URL::getProtocol,
            "AUTHORITY", URL::getAuthority,
            "USERINFO", URL::getUserInfo,
            "HOST", URL::getHost,
            "FILE", URL::getFile,
            "PATH", URL::getPath,
            "QUERY", URL::getQuery,
            "REF", URL::getRef);
    parts.forEach((name, part) -> check("parse_url", urls, url -> partOf(url, part), name));
  }

  @Test
  void plainPathsAgreeWithTheFullParser() {
    List<String> paths =
        List.of("a", "a/b", "/a/b/text()", "//b", "//b/text()", "//a/b/@id", "a/@id", "b", "a/b/a");
    int quick = 0;
    for (XmlResult kind : XmlResult.values()) {
      XmlQuery query = new XmlQuery(kind);
      for (int round = 0; round < Integer.getInteger("rounds", 400); round++) {
        StringBuilder text = new StringBuilder(element("a", 3));
        if (round % 3 == 0) {
          String damage = Texts.random(random, "<|>|/| |\"|=|&amp;|\r|<b>|<!--c-->|]]>|:|1", 1);
          int position = random.nextInt(text.length());
          text.replace(position, position + random.nextInt(2), damage);
        }
        Bytes xml = Bytes.of(text.toString());
        String path = paths.get(random.nextInt(paths.size()));
        Object result = kind.of(PlainPath.of(path).orElseThrow(), xml);
        if (result != null) {
          quick++;
          assertThat(result)
              .as("%s of %s", path, xml)
              .isEqualTo(query.evaluateOnTree(xml, Bytes.of(path)));
        }
      }
    }
    assertThat(quick).isGreaterThan(600);
  }

  @Test
  void aLongXPathIsNotTakenForAMalformedOne() {
    assertThat(call("xpath_int", "<a>1</a>", "(a) + ".repeat(150) + "0")).isEqualTo(150L);
  }

  @Test
  void xmlCannotReadAFile(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("private.txt"), "private");
    String xml = "<!DOCTYPE a [<!ENTITY e SYSTEM '" + file.toUri() + "'>]><a>x&e;</a>";
    assertThat(call("xpath_string", xml, "a")).isEqualTo("x");
    String withDtd = "<!DOCTYPE a SYSTEM '" + file.toUri() + "'><a>x</a>";
    assertThat(call("xpath_string", withDtd, "a")).isEqualTo("x");
  }

  private String element(String name, int depth) {
    StringBuilder content = new StringBuilder();
    for (int i = random.nextInt(4); i > 0; i--) {
      content.append(
          depth > 0 && random.nextBoolean()
              ? element(random.nextInt(3) == 0 ? "a" : "b", depth - 1)
              : Texts.random(random, "1|2|-|.|é| |\n", 2));
    }
    String tag = "<" + name + Texts.random(random, " id='1'| k=\"'é\"| |", 2);
    return content.isEmpty() ? tag + "/>" : tag + ">" + content + "</" + name + ">";
  }

  @SuppressWarnings("deprecation")
  private static @Nullable String partOf(String url, Function<URL, @Nullable String> part) {
    try {
      return part.apply(new URL(url));
    } catch (MalformedURLException _) {
      return null;
    }
  }
}
