package dev.skep.atlas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/// The real Atlas. The property `atlas.ports` names those of one that runs already.
final class Atlas {
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final int MAX_READS = 5;

  private final String given = System.getProperty("atlas.ports");
  private final String[] ports;
  private final Peer peer;
  private final HttpClient client = HttpClient.newHttpClient();
  private boolean running = given != null;

  enum Way {
    KAFKA,
    REST
  }

  Atlas() throws IOException {
    String all =
        given != null ? given : Peer.freePort() + "," + Peer.freePort() + "," + Peer.freePort();
    ports = all.split(",", -1);
    peer =
        new Peer(
            "atlas", Map.of("ATLAS_PEER_PORTS", all, "ATLAS_PEER_FOLDER", Peer.newFolder("atlas")));
  }

  boolean isRunning() {
    return running;
  }

  void start() throws IOException, InterruptedException {
    if (!running) {
      peer.run("start");
      running = true;
    }
  }

  void stop() throws IOException, InterruptedException {
    peer.run("stop");
  }

  String broker() {
    return "127.0.0.1:" + ports[2];
  }

  /// The lines of `atlas-application.properties` that lead to it.
  String properties(Way way) {
    return """
        atlas.kafka.bootstrap.servers=%s
        atlas.rest.address=http://127.0.0.1:%s
        atlas.rest.basic.auth.password=admin
        atlas.hook.rest.notification.enabled=%s
        """
        .formatted(broker(), ports[0], way == Way.REST);
  }

  /// Absent unless it is active.
  Optional<JsonObject> find(String type, String name) {
    return get("entity/uniqueAttribute/type/" + named(type, name))
        .map(answer -> answer.getAsJsonObject("entity"));
  }

  /// Waits for it, since Atlas reads its topic in the background.
  JsonObject entity(String type, String name) {
    await(type + " " + name, () -> find(type, name).isPresent());
    return find(type, name).orElseThrow();
  }

  static String attribute(JsonObject entity, String name) {
    return entity.getAsJsonObject("attributes").get(name).getAsString();
  }

  static List<JsonObject> related(JsonObject entity, String attribute) {
    JsonElement related = entity.getAsJsonObject("relationshipAttributes").get(attribute);
    return (related.isJsonArray() ? related.getAsJsonArray().asList() : List.of(related))
        .stream()
            .map(JsonElement::getAsJsonObject)
            .filter(other -> other.get("relationshipStatus").getAsString().equals("ACTIVE"))
            .toList();
  }

  /// The qualified names of those that an entity is related to.
  List<String> relatedNames(JsonObject entity, String attribute) {
    return related(entity, attribute).stream()
        .map(other -> get("entity/guid/" + other.get("guid").getAsString()).orElseThrow())
        .map(other -> attribute(other.getAsJsonObject("entity"), "qualifiedName"))
        .toList();
  }

  /// The qualified names of the datasets that Atlas's lineage API reaches from one.
  ///
  /// @param direction `INPUT` or `OUTPUT`
  List<String> lineage(String type, String name, String direction) {
    String guid = entity(type, name).get("guid").getAsString();
    return get("lineage/%s?depth=10&direction=%s".formatted(guid, direction))
        .orElseThrow()
        .getAsJsonObject("guidEntityMap")
        .asMap()
        .values()
        .stream()
        .map(JsonElement::getAsJsonObject)
        .filter(other -> !other.get("typeName").getAsString().matches(".*(process|lineage)"))
        .map(other -> attribute(other, "qualifiedName"))
        .filter(other -> !other.equals(name))
        .toList();
  }

  static void await(String what, BooleanSupplier condition) {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.getAsBoolean()) {
      assertThat(Instant.now()).as("Waiting for " + what).isBefore(deadline);
      LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
    }
  }

  private static String named(String type, String name) {
    return type + "?minExtInfo=true&attr:qualifiedName=" + URLEncoder.encode(name, UTF_8);
  }

  private Optional<JsonObject> get(String path) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + ports[0] + "/api/atlas/v2/" + path))
            .header(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString("admin:admin".getBytes(UTF_8)))
            .build();
    HttpResponse<String> answer;
    int attempts = 0;
    // Its embedded store can fail a read of what it is writing just then.
    do {
      answer = client.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    } while (answer.statusCode() == 500 && ++attempts < MAX_READS);
    assertThat(answer.statusCode()).as(answer.body()).isIn(200, 404);
    return answer.statusCode() == 200
        ? Optional.of(JsonParser.parseString(answer.body()).getAsJsonObject())
        : Optional.empty();
  }
}
