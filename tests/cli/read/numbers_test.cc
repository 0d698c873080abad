// Every kind of number that the command line parses, against arithmetic on strings of digits.
#include <doctest/doctest.h>

#include <bit>
#include <cfloat>
#include <cmath>
#include <random>
#include <vector>

#include "cli/read/text.h"
#include "tests/cli/read/reading.h"

namespace linkrank::test {
namespace {

// digits * factor + addend, which must not be negative.
std::string multiply_add(std::string digits, std::int64_t factor, std::int64_t addend) {
  digits.insert(0, 20, '0');
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
    addend += (*digit - '0') * factor;
    const std::int64_t own = (addend % 10 + 10) % 10;
    *digit = static_cast<char>('0' + own);
    addend = (addend - own) / 10;
  }
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

std::string times_power(std::string digits, int base, int exponent) {
  while (exponent-- > 0) digits = multiply_add(digits, base, 0);
  return digits;
}

bool below(const std::string& a, const std::string& b) {
  return std::pair(a.size(), a) < std::pair(b.size(), b);
}

// Those around small multiples of each power of two and of ten, and random ones of every length.
std::vector<std::string> whole_numbers() {
  std::vector<std::string> numbers;
  for (const auto& [base, exponents] : {std::pair(2, 131), std::pair(10, 41)}) {
    for (int exponent = 0; exponent < exponents; ++exponent) {
      const std::string power = times_power("1", base, exponent);
      for (int factor = 1; factor < 12; ++factor) {
        for (const int offset : {-1, 0, 1}) numbers.push_back(multiply_add(power, factor, offset));
      }
    }
  }
  std::mt19937 random(1);
  for (int draw = 0; draw < 30000; ++draw) {
    std::string digits(1 + draw % 30, '0');
    for (char& digit : digits) digit = static_cast<char>('0' + random() % 10);
    numbers.push_back(multiply_add(digits, 1, 0));
  }
  return numbers;
}

template <class Integer>
std::string shown(const std::optional<Integer>& value) {
  return value ? std::to_string(*value) : "refused";
}

TEST_CASE("an integer is read exactly or refused") {
  const std::string two_63 = times_power("1", 2, 63);
  const std::string two_64 = times_power("1", 2, 64);
  for (const std::string& number : whole_numbers()) {
    CAPTURE(number);
    for (const char* prefix : {"", "+", "0", "000000000000000000000"}) {
      CHECK(shown(cli::parse_unsigned(prefix + number)) ==
            (below(number, two_64) ? number : "refused"));
    }
    CHECK(!cli::parse_unsigned('-' + number));
    CHECK(shown(cli::parse_canonical_integer(number)) ==
          (below(number, two_63) ? number : "refused"));
    CHECK(shown(cli::parse_canonical_integer('-' + number)) ==
          (number == "0" || below(two_63, number) ? "refused" : '-' + number));
  }
}

TEST_CASE("a whole number with a point or an exponent is read exactly or refused") {
  const std::string two_64 = times_power("1", 2, 64);
  for (const std::string& number : whole_numbers()) {
    CAPTURE(number);
    const std::string expected = below(number, two_64) ? number : "refused";
    const std::string exponent = std::to_string(number.size() - 1);
    for (const std::string& text :
         {number + ".0", number + "00e-2", "0." + number + 'e' + std::to_string(number.size()),
          number.substr(0, 1) + '.' + number.substr(1) + "0E+" + exponent}) {
      CHECK(shown(cli::parse_exact(text)) == expected);
    }
    const std::string hundredfold = times_power(number, 10, 2);
    CHECK(shown(cli::parse_exact(number + "e2")) ==
          (below(hundredfold, two_64) ? hundredfold : "refused"));
    CHECK(!cli::parse_exact(number + ".00000000000000000000000001"));
    CHECK(!cli::parse_exact(number + "1e-1"));
  }
}

TEST_CASE("a size is decimal, and is read exactly or refused") {
  const std::string two_64 = times_power("1", 2, 64);
  for (const std::string& number : whole_numbers()) {
    CAPTURE(number);
    for (const auto& [unit, power] : {std::pair("", 0),
                                      {"b", 0},
                                      {"K", 1},
                                      {" MiB", 2},
                                      {"gb", 3},
                                      {"T", 4},
                                      {"Pi", 5},
                                      {"E", 6}}) {
      const std::string bytes = times_power(number, 1024, power);
      CHECK(shown(cli::parse_size('0' + number + unit)) ==
            (below(bytes, two_64) ? bytes : "refused"));
    }
  }
  for (const char* text : {"", "K", "-1", "1.5G", "0x10", "1e3", "8GG", "8 iB", "1 2"}) {
    CHECK(!cli::parse_size(text));
  }
}

// The decimal that lies halfway from a double to the next, moved by `nudge` in a further digit.
std::string halfway_above(double value, int nudge) {
  const int exponent = std::max(std::ilogb(value), DBL_MIN_EXP - 1) - DBL_MANT_DIG;
  const auto halves = static_cast<std::uint64_t>(std::ldexp(value, -exponent)) + 1;
  const std::string digits =
      times_power(std::to_string(halves), exponent < 0 ? 5 : 2, std::abs(exponent));
  return multiply_add(digits, 10, nudge) + 'e' + std::to_string(std::min(exponent, 0) - 1);
}

TEST_CASE("a double is rounded once, and refused if it would become 0 or infinite") {
  std::vector<double> values{0,      DBL_TRUE_MIN, DBL_MIN - DBL_TRUE_MIN, DBL_MIN, 0.1, 1, 0x1p53,
                             0x1p63, 0x1p64,       0x1p64 - 2048,          DBL_MAX};
  std::mt19937_64 random(2);
  while (values.size() < 200) {
    values.push_back(std::bit_cast<double>(random() % std::bit_cast<std::uint64_t>(DBL_MAX)));
  }
  const auto accepted = [](double value) {
    return value > 0 && std::isfinite(value) ? std::optional(value) : std::nullopt;
  };
  for (const double low : values) {
    CAPTURE(low);
    const double high = std::nextafter(low, INFINITY);
    const double even = std::bit_cast<std::uint64_t>(low) % 2 == 0 ? low : high;
    CHECK(cli::parse_finite(halfway_above(low, -1)) == accepted(low));
    CHECK(cli::parse_finite(halfway_above(low, 0)) == accepted(even));
    CHECK(cli::parse_finite(halfway_above(low, 1)) == accepted(high));
  }
  for (const std::string& exponent : whole_numbers()) {
    if (below(exponent, "400")) continue;
    CAPTURE(exponent);
    CHECK(!cli::parse_finite("1e" + exponent));
    CHECK(!cli::parse_finite("1e-" + exponent));
  }
}

TEST_CASE("30 ether in wei is a double as a weight, text as an id, and refused as a stake") {
  const std::string wei = "30000000000000000000";
  CHECK(links_in("i,j,v\na,b," + wei + "\nb,c,1\n").rows == "<'a'|'b'|3e+19d><'b'|'c'|1d>");
  CHECK(links_in("i,j,v\nb,c,1\na,b," + wei + "\n").rows == "<'b'|'c'|1d><'a'|'b'|3e+19d>");
  CHECK(links_in("1," + wei + "\n").rows == "<'1'|'" + wei + "'>");
  CHECK(stakes_in("a," + wei + "\n").error.c_str() == doctest::Contains("is not a whole number"));
}

}  // namespace
}  // namespace linkrank::test
