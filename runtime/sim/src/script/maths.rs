//! Numbers and vectors for scripts, through `libm`. Angles are in degrees.

use std::any::TypeId;

use glam::Vec3;
use rhai::{Dynamic, Engine};

use crate::maths::{direction, yaw_of};

/// A function of numbers alone.
pub(crate) struct MathsFunction {
    pub(crate) name: &'static str,
    pub(crate) arguments: &'static [&'static str],
    pub(crate) help: &'static str,
    run: fn([f32; 3]) -> Dynamic,
}

const fn function(
    name: &'static str,
    arguments: &'static [&'static str],
    help: &'static str,
    run: fn([f32; 3]) -> Dynamic,
) -> MathsFunction {
    MathsFunction { name, arguments, help, run }
}

pub(crate) const MATHS: &[MathsFunction] = &[
    function("vec", &["x", "y", "z"], "A vector. Y is up.", |xyz| Dynamic::from(Vec3::from(xyz))),
    function("direction", &["yaw", "pitch"], "A vector of length 1. At zero it points along -Z.", |[yaw, pitch, _]| {
        Dynamic::from(direction(yaw, pitch))
    }),
    function("sin", &["degrees"], "The sine.", |[angle, ..]| libm::sinf(angle.to_radians()).into()),
    function("cos", &["degrees"], "The cosine.", |[angle, ..]| libm::cosf(angle.to_radians()).into()),
    function("atan", &["y", "x"], "The angle of a slope, in degrees.", |[y, x, _]| {
        libm::atan2f(y, x).to_degrees().into()
    }),
    function("sqrt", &["number"], "The square root.", |[number, ..]| number.sqrt().into()),
    function("pow", &["number", "power"], "A number to a power.", |[number, power, _]| {
        libm::powf(number, power).into()
    }),
    function("floor", &["number"], "The whole number at or below it.", |[it, ..]| (libm::floorf(it) as i64).into()),
    function("round", &["number"], "The nearest whole number.", |[it, ..]| (libm::roundf(it) as i64).into()),
    function("to_float", &["number"], "It as a fraction, so that dividing it doesn't round.", |[it, ..]| it.into()),
    function("clamp", &["number", "low", "high"], "It, kept between two limits.", |[it, low, high]| {
        it.max(low).min(high).into()
    }),
];

/// A whole number is taken wherever a number is.
pub(crate) fn number(value: &Dynamic) -> f32 {
    value.as_float().unwrap_or_else(|_| value.as_int().unwrap_or(0) as f32)
}

pub(super) fn register(engine: &mut Engine) {
    for &MathsFunction { name, arguments, run, .. } in MATHS {
        for wholes in 0..1_usize << arguments.len() {
            let type_of = |index| if wholes >> index & 1 == 1 { TypeId::of::<i64>() } else { TypeId::of::<f32>() };
            engine.register_raw_fn(name, Vec::from_iter((0..arguments.len()).map(type_of)), move |_, given| {
                Ok(run(std::array::from_fn(|index| given.get(index).map_or(0.0, |it| number(it)))))
            });
        }
    }
    let text = |it: &mut Vec3| format!("vec({}, {}, {})", it.x, it.y, it.z);
    engine.register_type_with_name::<Vec3>("vector").register_fn("to_string", text).register_fn("to_debug", text);
    for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
        engine.register_get_set(name, move |it: &mut Vec3| it[axis], move |it: &mut Vec3, to: f32| it[axis] = to);
        engine.register_set(name, move |it: &mut Vec3, to: i64| it[axis] = to as f32);
    }
    engine.register_fn("+", |a: Vec3, b: Vec3| a + b).register_fn("-", |a: Vec3, b: Vec3| a - b);
    engine.register_fn("==", |a: Vec3, b: Vec3| a == b).register_fn("!=", |a: Vec3, b: Vec3| a != b);
    engine.register_fn("*", |a: Vec3, b: f32| a * b).register_fn("*", |a: Vec3, b: i64| a * b as f32);
    engine.register_fn("*", |a: f32, b: Vec3| a * b).register_fn("*", |a: i64, b: Vec3| a as f32 * b);
    engine.register_fn("/", |a: Vec3, b: f32| a / b).register_fn("/", |a: Vec3, b: i64| a / b as f32);
    engine.register_fn("-", |a: Vec3| -a).register_fn("dot", Vec3::dot).register_fn("cross", Vec3::cross);
    engine.register_fn("length", Vec3::length).register_fn("distance", Vec3::distance);
    engine.register_fn("normalised", Vec3::normalize_or_zero).register_fn("yaw", yaw_of);
}
