package dev.skep.storage;

import dev.skep.columns.error.SkepException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Makes many calls to stores at once, since a remote one spends its time waiting. Most calls about
/// local files are made one by one.
public final class Parallel {
  private static final int MAX_CALLS = 32;
  private static final int MANY_LOCAL_CALLS = 64;

  private Parallel() {}

  /// After a failure no further call begins, and the first is thrown once all that began have
  /// ended.
  ///
  /// @param place where the call for an item goes
  public static <T> void forEach(
      Collection<T> items, Function<? super T, Location> place, Consumer<? super T> call) {
    run(
        items,
        items.stream().map(place).allMatch(Location::isLocal) ? 1 : MAX_CALLS,
        Background.THREADS,
        call);
  }

  /// The same for calls that each add an entry to a folder. Locally these keep a core busy, and
  /// hold a lock on that folder, so many are shared out among the cores by folder.
  public static <T> void forEachNew(
      Collection<T> items, Function<? super T, Location> place, Consumer<? super T> call) {
    if (items.size() < MANY_LOCAL_CALLS || !items.stream().map(place).allMatch(Location::isLocal)) {
      forEach(items, place, call);
      return;
    }
    Map<Location, List<T>> byFolder =
        items.stream().collect(Collectors.groupingBy(item -> place.apply(item).parent()));
    run(
        byFolder.values(),
        Runtime.getRuntime().availableProcessors(),
        Runnable::run,
        group -> group.forEach(call));
  }

  /// @param last runs the last of the workers, perhaps on the calling thread
  private static <T> void run(
      Collection<T> items, int threads, Executor last, Consumer<? super T> call) {
    int count = Math.min(threads, items.size());
    if (count < 2) {
      items.forEach(call);
      return;
    }
    Queue<T> waiting = new ConcurrentLinkedQueue<>(items);
    Runnable worker =
        () -> {
          try {
            for (T item = waiting.poll(); item != null; item = waiting.poll()) {
              call.accept(item);
            }
          } finally {
            waiting.clear();
          }
        };
    try {
      CompletableFuture.allOf(
              IntStream.rangeClosed(1, count)
                  .mapToObj(
                      i ->
                          CompletableFuture.runAsync(worker, i < count ? Background.THREADS : last))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    } catch (CompletionException failure) {
      if (failure.getCause() instanceof Error error) {
        throw error;
      }
      throw SkepException.from(Objects.requireNonNullElse(failure.getCause(), failure));
    }
  }

  /// The answer for each place, in their order.
  public static <R> Map<Location, R> ask(Collection<Location> places, Function<Location, R> call) {
    Map<Location, R> answers = new ConcurrentHashMap<>();
    Set<Location> distinct = new LinkedHashSet<>(places);
    forEach(distinct, place -> place, place -> answers.put(place, call.apply(place)));
    Map<Location, R> ordered = new LinkedHashMap<>();
    distinct.forEach(place -> ordered.put(place, Objects.requireNonNull(answers.get(place))));
    return ordered;
  }
}
