//! Checks of our numbers against `rustc_apfloat`, the host, and big integers.

use num_bigint::BigInt;
use rustc_apfloat::ieee::{BFloat, Double, Float8E4M3FN, Half, Single, X87DoubleExtended};
use rustc_apfloat::{Float as Soft, FloatConvert};

use super::{Float, FloatFormat, Int, Rounding, Sign};

const ROUNDINGS: [Rounding; 5] =
    [Rounding::NearestEven, Rounding::Down, Rounding::Up, Rounding::TowardZero, Rounding::NearestAway];

/// Well-mixed bits, the same on every run.
fn samples() -> impl Iterator<Item = u128> {
    let step = |state: &u128| Some(state.wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645).wrapping_add(1));
    std::iter::successors(Some(7), step).map(|state| state ^ state >> 64).take(3000)
}

fn assert_same(ours: Float, theirs: impl Soft) {
    assert!(ours.bits() == theirs.to_bits() || (ours.is_nan() && theirs.is_nan()), "{ours:?} is not {theirs}");
}

#[test]
fn every_narrow_number_survives_decoding() {
    for &format in FloatFormat::ALL.iter().filter(|format| format.width() <= 19) {
        for bits in (0..1 << format.width()).filter(|&bits| !format.decode(bits).is_nan()) {
            assert_eq!(format.encode(format.decode(bits), Rounding::NearestEven), bits, "{format:?}");
        }
    }
}

#[test]
fn a_format_holds_the_numbers_of_those_that_it_contains() {
    for &narrow in FloatFormat::ALL.iter().filter(|format| format.width() <= 8) {
        assert!(FloatFormat::F32.contains(narrow), "{narrow:?}");
        for &wide in FloatFormat::ALL.iter().filter(|wide| wide.contains(narrow)) {
            for value in (0..1 << narrow.width()).map(|bits| narrow.decode(bits)).filter(|value| !value.is_nan()) {
                assert!(Float::from_f64(wide, value).is(value), "{wide:?} lacks {value} of {narrow:?}");
            }
        }
    }
    assert!(!FloatFormat::BF16.contains(FloatFormat::F16) && !FloatFormat::F16.contains(FloatFormat::BF16));
}

fn check_rounding<F: Soft>(format: FloatFormat, roundings: &[Rounding])
where
    Double: FloatConvert<F>,
{
    // Short fractions make ties common.
    let values = samples().flat_map(|bits| [bits as u32, bits as u32 & !0xfff, bits as u32 & !0x7ffff]);
    for (value, rounding) in values.map(|bits| f64::from(f32::from_bits(bits))).zip(roundings.iter().cycle()) {
        let theirs: F = Double::from_bits(value.to_bits().into()).convert_r((*rounding).into(), &mut false).value;
        assert_same(Float::from_f64(FloatFormat::F64, value).convert(format, *rounding), theirs);
    }
}

#[test]
fn rounding_agrees_with_apfloat() {
    check_rounding::<Half>(FloatFormat::F16, &ROUNDINGS);
    check_rounding::<BFloat>(FloatFormat::BF16, &ROUNDINGS);
    // For this format, `rustc_apfloat` ignores the sign when it rounds up or down past the largest number.
    check_rounding::<Float8E4M3FN>(FloatFormat::F8E4M3FN, &[Rounding::NearestEven, Rounding::TowardZero]);
}

fn check_arithmetic<F: Soft>(format: FloatFormat, always_set: u128) {
    let floats: Vec<_> = samples().map(|bits| (bits % (1 << format.width())) | always_set).collect();
    for bits in floats.as_chunks::<3>().0 {
        let ([a, b, c], [x, y, z]) = (bits.map(|bits| Float::from_bits(format, bits)), bits.map(F::from_bits));
        assert_same(a.plus(b), (x + y).value);
        assert_same(a.minus(b), (x - y).value);
        assert_same(a.times(b), (x * y).value);
        assert_same(a.over(b), (x / y).value);
        assert_same(a.mul_add(b, c), x.mul_add(y, z).value);
        assert_eq!(a.compare(b), x.partial_cmp(&y));
    }
}

#[test]
fn arithmetic_agrees_with_apfloat() {
    check_arithmetic::<Half>(FloatFormat::F16, 0);
    check_arithmetic::<BFloat>(FloatFormat::BF16, 0);
    check_arithmetic::<Single>(FloatFormat::F32, 0);
    check_arithmetic::<X87DoubleExtended>(FloatFormat::F80, 1 << 63);
}

#[test]
fn integer_conversions_agree_with_the_host() {
    for value in samples().map(|bits| bits as i128 >> (bits % 127)).chain([(1 << 60) + (1 << 36) + 1]) {
        let int = Int::from_big(128, &value.into());
        let float = Float::from_int(FloatFormat::F32, &int, Sign::Signed);
        assert_eq!(float.to_f64(), f64::from(value as f32));
        assert_eq!(Float::from_int(FloatFormat::F64, &int, Sign::Unsigned).to_f64(), value as u128 as f64);
        let whole = value as f32 as i128;
        assert_eq!(float.to_int(200, Sign::Signed).map(|int| int.signed()), Some(whole.into()));
        assert_eq!(float.to_int(64, Sign::Unsigned).and_then(|int| int.to_u64()), whole.try_into().ok());
    }
}

#[test]
fn integers_agree_with_big_ones() {
    for (bits, width) in samples().zip([1, 7, 33, 64, 65, 128].into_iter().cycle()) {
        let [a, b] = [bits, bits.rotate_left(64) >> (bits % 128)].map(|bits| Int::from_big(width, &bits.into()));
        let wrap = |value: BigInt| Int::from_big(width, &value);
        for sign in [Sign::Signed, Sign::Unsigned] {
            let (x, y) = (a.big(sign), b.big(sign));
            assert_eq!(a.div_rem(&b, sign), (!b.is_zero()).then(|| (wrap(&x / &y), wrap(&x % &y))));
            assert_eq!(a.mul_high(&b, sign), wrap((&x * &y) >> width));
            assert_eq!(a.shr(width / 2, sign), wrap(&x >> (width / 2)));
            assert_eq!(a.compare(&b, sign), x.cmp(&y));
        }
        assert_eq!(u64::from(width - b.leading_zeros()), b.unsigned().bits());
    }
}
