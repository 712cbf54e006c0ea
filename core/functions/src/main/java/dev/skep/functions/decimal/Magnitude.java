package dev.skep.functions.decimal;

/// A mutable unsigned integer of 256 bits, which is room for the product of two decimals.
final class Magnitude {
  private static final long LOW_HALF = 0xFFFFFFFFL;
  private static final int WORDS = 4;

  /// The least significant word comes first.
  private final long[] words = new long[WORDS];

  void set(long high, long low) {
    words[0] = low;
    words[1] = high;
    words[2] = 0;
    words[3] = 0;
  }

  void set(Magnitude other) {
    System.arraycopy(other.words, 0, words, 0, WORDS);
  }

  long low() {
    return words[0];
  }

  long high() {
    return words[1];
  }

  boolean fitsTwoWords() {
    return (words[2] | words[3]) == 0;
  }

  boolean isZero() {
    return (words[0] | words[1] | words[2] | words[3]) == 0;
  }

  int compare(Magnitude other) {
    for (int i = WORDS - 1; i >= 0; i--) {
      if (words[i] != other.words[i]) {
        return Long.compareUnsigned(words[i], other.words[i]);
      }
    }
    return 0;
  }

  /// Gives whether the sum overflowed.
  boolean add(Magnitude other) {
    long carry = 0;
    for (int i = 0; i < WORDS; i++) {
      long partial = words[i] + other.words[i];
      long sum = partial + carry;
      carry = below(partial, words[i]) | below(sum, partial);
      words[i] = sum;
    }
    return carry != 0;
  }

  /// Becomes `larger - smaller`. Either may be this object.
  void setDifference(Magnitude larger, Magnitude smaller) {
    long borrow = 0;
    for (int i = 0; i < WORDS; i++) {
      long partial = larger.words[i] - smaller.words[i];
      long next = below(larger.words[i], smaller.words[i]) | below(partial, borrow);
      words[i] = partial - borrow;
      borrow = next;
    }
  }

  /// Becomes `this * factor + addend`, and gives whether that overflowed.
  boolean multiplyAdd(long factor, long addend) {
    long carry = addend;
    for (int i = 0; i < WORDS; i++) {
      long low = words[i] * factor + carry;
      carry = Math.unsignedMultiplyHigh(words[i], factor) + below(low, carry);
      words[i] = low;
    }
    return carry != 0;
  }

  /// Multiplies by 2^64, and gives whether that overflowed.
  boolean shiftOneWord() {
    boolean overflowed = words[WORDS - 1] != 0;
    System.arraycopy(words, 0, words, 1, WORDS - 1);
    words[0] = 0;
    return overflowed;
  }

  /// Becomes the quotient and gives the remainder. The divisor is unsigned.
  long divide(long divisor) {
    long remainder = 0;
    for (int i = WORDS - 1; i >= 0; i--) {
      long word = words[i];
      if ((word | remainder) != 0) {
        words[i] = divideWords(remainder, word, divisor);
        remainder = word - words[i] * divisor;
      }
    }
    return remainder;
  }

  /// Becomes the quotient by a divisor of two words. This is schoolbook long division in base 2^64.
  void divide(long divisorHigh, long divisorLow, Magnitude remainder) {
    if (divisorHigh == 0) {
      remainder.set(0, divide(divisorLow));
      return;
    }
    int shift = Long.numberOfLeadingZeros(divisorHigh);
    long high = shiftLeft(divisorHigh, divisorLow, shift);
    long low = divisorLow << shift;
    long top = shiftLeft(0, words[3], shift);
    long middle = shiftLeft(words[3], words[2], shift);
    words[3] = 0;
    for (int i = WORDS - 2; i >= 0; i--) {
      long bottom = shiftLeft(words[i], i == 0 ? 0 : words[i - 1], shift);
      long digit = estimateDigit(top, middle, bottom, high, low);
      long productLow = digit * low;
      top =
          middle - digit * high - Math.unsignedMultiplyHigh(digit, low) - below(bottom, productLow);
      middle = bottom - productLow;
      words[i] = digit;
    }
    remainder.set(top >>> shift, (middle >>> shift) | (top << 1 << (Long.SIZE - 1 - shift)));
  }

  /// The quotient of three words by two, the highest bit of which is set. It fits one word.
  private static long estimateDigit(long top, long middle, long bottom, long high, long low) {
    long digit = top == high ? -1 : divideWords(top, middle, high);
    long rest = middle - digit * high;
    boolean restOverflowed = top == high && below(rest, high) != 0;
    while (!restOverflowed) {
      long productHigh = Math.unsignedMultiplyHigh(digit, low);
      if ((productHigh == rest ? below(bottom, digit * low) : below(rest, productHigh)) == 0) {
        break;
      }
      digit--;
      rest += high;
      restOverflowed = below(rest, high) != 0;
    }
    return digit;
  }

  /// The unsigned quotient of two words by one, where `high` is less than the divisor.
  private static long divideWords(long high, long low, long divisor) {
    if (high == 0) {
      return Long.divideUnsigned(low, divisor);
    }
    int shift = Long.numberOfLeadingZeros(divisor);
    long normal = divisor << shift;
    long top = shiftLeft(high, low, shift);
    long rest = low << shift;
    long upper = divideHalfWords(top, rest >>> 32, normal);
    long remainder = ((top << 32) | (rest >>> 32)) - upper * normal;
    return (upper << 32) | divideHalfWords(remainder, rest & LOW_HALF, normal);
  }

  /// The 32-bit quotient of `top * 2^32 + half` by a divisor whose highest bit is set.
  private static long divideHalfWords(long top, long half, long divisor) {
    long divisorHigh = divisor >>> 32;
    long digit = Long.divideUnsigned(top, divisorHigh);
    long rest = top - digit * divisorHigh;
    while (rest <= LOW_HALF
        && (digit > LOW_HALF || below((rest << 32) | half, digit * (divisor & LOW_HALF)) != 0)) {
      digit--;
      rest += divisorHigh;
    }
    return digit;
  }

  /// The upper word of two, after a shift by 0 to 63 bits.
  private static long shiftLeft(long high, long low, int shift) {
    return (high << shift) | (low >>> 1 >>> (Long.SIZE - 1 - shift));
  }

  private static long below(long left, long right) {
    return Long.compareUnsigned(left, right) < 0 ? 1 : 0;
  }
}
