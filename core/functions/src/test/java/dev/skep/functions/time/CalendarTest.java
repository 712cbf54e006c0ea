package dev.skep.functions.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The calendar and the clocks on primitives, against `java.time`.
class CalendarTest {
  private final Random random = new Random(1);

  @Test
  void takesDatesApartAndPutsThemTogether() {
    for (int i = 0; i < 5000; i++) {
      long day = i % 2 == 0 ? random.nextLong(-100_000_000, 100_000_000) : i - 1000;
      LocalDate date = LocalDate.ofEpochDay(day);
      int months = random.nextInt(-2000, 2000);
      assertThat(
              new long[] {
                Dates.of(date.getYear(), date.getMonthValue(), date.getDayOfMonth()),
                Dates.year(day),
                Dates.month(day),
                Dates.dayOfMonth(day),
                Dates.isoWeek(day),
                Dates.isoDayOfWeek(day),
                Dates.endOfMonth(day),
                Dates.plusMonths(day, months)
              })
          .containsExactly(
              day,
              date.getYear(),
              date.getMonthValue(),
              date.getDayOfMonth(),
              date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
              date.getDayOfWeek().getValue(),
              date.with(TemporalAdjusters.lastDayOfMonth()).toEpochDay(),
              date.plusMonths(months).toEpochDay());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"America/New_York", "Australia/Lord_Howe", "Africa/Casablanca", "Pacific/Apia"})
  void followsEveryChangeOfAClock(String name) {
    ZoneId zone = ZoneId.of(name);
    ZoneOffsets offsets = new ZoneOffsets(zone);
    for (var change : zone.getRules().getTransitions()) {
      for (long near : new long[] {-3600, -1, 0, 1799, 3600, 86_400}) {
        long second = change.toEpochSecond() + near;
        LocalDateTime local = change.getDateTimeBefore().plusSeconds(near);
        assertThat(offsets.toLocal(second * 1_000_000) / 1_000_000)
            .isEqualTo(
                second
                    + zone.getRules().getOffset(Instant.ofEpochSecond(second)).getTotalSeconds());
        assertThat(offsets.toInstant(local.toEpochSecond(ZoneOffset.UTC) * 1_000_000) / 1_000_000)
            .isEqualTo(local.atZone(zone).toEpochSecond());
      }
    }
  }
}
