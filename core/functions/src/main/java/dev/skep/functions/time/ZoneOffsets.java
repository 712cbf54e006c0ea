package dev.skep.functions.time;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/// Moves times between UTC and one zone's clock. For one thread: it remembers the zone's offsets
/// for each stretch of 48 days that it has seen, so that a row costs a few array reads.
public final class ZoneOffsets {
  private static final int STRETCH_BITS = 42;
  private static final int SLOTS = 1024;

  /// More than any offset, so that a stretch serves for local times as well as for instants.
  private static final long MARGIN_SECONDS = 24 * 3600;

  // A slot's words.
  private static final int KEY = 0;
  private static final int CHANGE = 1;
  private static final int BEFORE = 2;
  private static final int AFTER = 3;
  private static final int WORDS = 4;

  /// In place of the time of change, for the rare stretch that has several.
  private static final long SEVERAL = Long.MIN_VALUE;

  private final ZoneRules rules;
  private final boolean fixed;
  private final long fixedOffset;
  private final long[] slots;

  public ZoneOffsets(ZoneId zone) {
    rules = zone.getRules();
    fixed = rules.isFixedOffset();
    fixedOffset = micros(rules.getOffset(Instant.EPOCH));
    slots = new long[fixed ? 0 : SLOTS * WORDS];
  }

  /// What the zone's clock shows at an instant. Both are in microseconds.
  public long toLocal(long instant) {
    if (fixed) {
      return instant + fixedOffset;
    }
    int slot = slotOf(instant);
    long change = slots[slot + CHANGE];
    if (change == SEVERAL) {
      return instant + micros(rules.getOffset(Instant.ofEpochSecond(Times.epochSecond(instant))));
    }
    return instant + slots[slot + (instant < change ? BEFORE : AFTER)];
  }

  /// The instant at which the clock shows `local`. As in `java.time`, a time that is skipped or
  /// shown twice takes the offset from before the change.
  public long toInstant(long local) {
    if (fixed) {
      return local - fixedOffset;
    }
    int slot = slotOf(local);
    long change = slots[slot + CHANGE];
    if (change == SEVERAL) {
      LocalDateTime time = LocalDateTime.ofEpochSecond(Times.epochSecond(local), 0, ZoneOffset.UTC);
      return local - micros(rules.getOffset(time));
    }
    long before = slots[slot + BEFORE];
    long after = slots[slot + AFTER];
    return local - (local - Math.max(before, after) < change ? before : after);
  }

  private int slotOf(long time) {
    long stretch = time >> STRETCH_BITS;
    int slot = ((int) stretch & (SLOTS - 1)) * WORDS;
    // Keys are odd, so an empty slot matches none.
    if (slots[slot + KEY] != 2 * stretch + 1) {
      fill(slot, stretch);
    }
    return slot;
  }

  private void fill(int slot, long stretch) {
    long start = Times.epochSecond(stretch << STRETCH_BITS);
    long end = start + Times.epochSecond(1L << STRETCH_BITS) + MARGIN_SECONDS;
    Instant from = Instant.ofEpochSecond(start - MARGIN_SECONDS);
    slots[slot + KEY] = 2 * stretch + 1;
    slots[slot + BEFORE] = micros(rules.getOffset(from));
    slots[slot + AFTER] = slots[slot + BEFORE];
    slots[slot + CHANGE] = 0;
    ZoneOffsetTransition first = rules.nextTransition(from);
    if (first != null && first.toEpochSecond() <= end) {
      ZoneOffsetTransition second = rules.nextTransition(first.getInstant());
      boolean several = second != null && second.toEpochSecond() <= end;
      slots[slot + CHANGE] = several ? SEVERAL : first.toEpochSecond() * Times.MICROS_PER_SECOND;
      slots[slot + AFTER] = micros(first.getOffsetAfter());
    }
  }

  private static long micros(ZoneOffset offset) {
    return offset.getTotalSeconds() * Times.MICROS_PER_SECOND;
  }
}
