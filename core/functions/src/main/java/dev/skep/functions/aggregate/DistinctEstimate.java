package dev.skep.functions.aggregate;

import static dev.skep.columns.type.Primitive.BIGINT;
import static dev.skep.columns.type.Primitive.BINARY;

import dev.skep.columns.value.Hashing;
import dev.skep.columns.value.KeyEncoding;
import dev.skep.columns.value.ValueOrder;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongBuilder;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.VectorBuilder;
import dev.skep.functions.BoundAggregate;
import dev.skep.functions.CallSite;
import dev.skep.functions.aggregate.Sketches.Sketch;
import dev.skep.functions.typing.Parameters;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Counts distinct values by their hashes: exactly while they are few, and then with HyperLogLog
/// and Ertl's estimator, whose standard error is 0.8% here.
final class DistinctEstimate implements Sketch {
  private static final int INDEX_BITS = 14;
  private static final int REGISTERS = 1 << INDEX_BITS;
  private static final int MOST_EXACT = 256;

  /// Sorted. Unused once there are registers.
  private long[] hashes = {};

  private byte @Nullable [] registers;

  private DistinctEstimate() {}

  /// The partial result is the registers, or else the hashes, which are always fewer bytes.
  static BoundAggregate bind(CallSite call) {
    return new BoundAggregate(
        Parameters.of(call, 1, Parameters::any),
        BIGINT,
        BINARY,
        false,
        () -> new Sketches(BIGINT, BINARY, DistinctEstimate::new, DistinctEstimate::hashes));
  }

  private static FlatVector hashes(FlatVector values) {
    long[] hashes = new long[values.size()];
    switch (values) {
      case LongVector longs -> {
        for (int row = 0; row < hashes.length; row++) {
          hashes[row] = Hashing.combine(Hashing.mix(longs.values()[row]), longs.getExtension(row));
        }
      }
      case DoubleVector doubles -> {
        for (int row = 0; row < hashes.length; row++) {
          hashes[row] = Hashing.mix(Hashing.mix(ValueOrder.orderedBits(doubles.values()[row])));
        }
      }
      case BytesVector bytes -> {
        for (int row = 0; row < hashes.length; row++) {
          hashes[row] =
              Hashing.mix(Hashing.bytes(bytes.data(), bytes.starts()[row], bytes.lengths()[row]));
        }
      }
      case ArrayVector _, StructVector _ -> {
        return hashes(KeyEncoding.encode(values));
      }
    }
    return new LongVector(hashes.length, hashes, values.nulls());
  }

  @Override
  public void add(FlatVector values, int row) {
    add(((LongVector) values).values()[row]);
  }

  private void add(long hash) {
    if (registers != null) {
      note(registers, hash);
      return;
    }
    int place = ~Arrays.binarySearch(hashes, hash);
    if (place >= 0 && hashes.length == MOST_EXACT) {
      note(registers(), hash);
    } else if (place >= 0) {
      hashes = Arrays.copyOf(hashes, hashes.length + 1);
      System.arraycopy(hashes, place, hashes, place + 1, hashes.length - place - 1);
      hashes[place] = hash;
    }
  }

  private byte[] registers() {
    if (registers == null) {
      registers = new byte[REGISTERS];
      for (long hash : hashes) {
        note(registers, hash);
      }
    }
    return registers;
  }

  private static void note(byte[] registers, long hash) {
    int index = (int) (hash >>> (Long.SIZE - INDEX_BITS));
    registers[index] =
        (byte) Math.max(registers[index], Long.numberOfLeadingZeros(hash << INDEX_BITS | 1) + 1);
  }

  @Override
  public void appendState(VectorBuilder out) {
    ByteBuffer exact =
        ByteBuffer.allocate(Long.BYTES * hashes.length).order(ByteOrder.LITTLE_ENDIAN);
    exact.asLongBuffer().put(hashes);
    ((BytesBuilder) out).append(registers != null ? registers : exact.array());
  }

  @Override
  public void merge(FlatVector states, int row) {
    Bytes state = states.getBytes(row, new Bytes());
    if (state.length() == REGISTERS) {
      byte[] own = registers();
      for (int i = 0; i < REGISTERS; i++) {
        own[i] = (byte) Math.max(own[i], state.at(i));
      }
    } else {
      for (int position = state.start(); position < state.end(); position += Long.BYTES) {
        add(Bytes.word(state.data(), position));
      }
    }
  }

  @Override
  public void appendResult(VectorBuilder out) {
    ((LongBuilder) out).append(registers == null ? hashes.length : estimate(registers));
  }

  private static long estimate(byte[] registers) {
    int empty = 0;
    double sum = 0;
    for (byte register : registers) {
      if (register == 0) {
        empty++;
      } else {
        sum += Math.scalb(1.0, -register);
      }
    }
    sum += REGISTERS * weightOfEmpty((double) empty / REGISTERS);
    return Math.round((double) REGISTERS * REGISTERS / (2 * Math.log(2) * sum));
  }

  /// The series that Ertl calls sigma, for a share below 1.
  private static double weightOfEmpty(double share) {
    double sum = share;
    double factor = 1;
    for (double power = share * share; power > 0; power *= power) {
      sum += power * factor;
      factor *= 2;
    }
    return sum;
  }

  @Override
  public long retainedBytes() {
    return (long) Long.BYTES * hashes.length + (registers == null ? 0 : REGISTERS);
  }
}
