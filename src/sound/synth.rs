//! Each sound, made from sine waves and noise.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// Samples a second.
pub const RATE: u32 = 44_100;
const PEAK: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Sound {
    Drum,
    Dice,
    Volley,
    Steel,
    Horn,
    Rout,
    Fanfare,
}

impl Sound {
    pub fn samples(self) -> Vec<f32> {
        let mut track = Track::default();
        match self {
            Self::Drum => {
                [(0.0, 1.0), (0.16, 0.5), (0.32, 0.8)].into_iter().for_each(|(at, force)| track.drum(at, force))
            }
            Self::Dice => {
                // Each bounce comes sooner and softer.
                for (bounce, at) in [0.0, 0.11, 0.2, 0.28, 0.34, 0.38, 0.41].into_iter().enumerate() {
                    let pitch = 1_500.0 + 260.0 * (bounce * 5 % 4) as f32;
                    track.ring(at, &[pitch, pitch * 1.63], 0.012, 0.8_f32.powi(bounce as i32));
                    track.rush(at, 0.02, 0.7, 0.4);
                }
            }
            Self::Volley => [0.0, 0.05, 0.12].into_iter().for_each(|at| track.rush(at, 0.36, 0.25, 1.0)),
            Self::Steel => {
                track.drum(0.0, 1.2);
                track.ring(0.0, &[1_130.0, 1_790.0, 2_930.0, 4_210.0], 0.09, 0.5);
                track.ring(0.08, &[1_340.0, 2_170.0, 3_370.0], 0.07, 0.35);
                track.rush(0.0, 0.06, 0.8, 0.8);
            }
            Self::Horn => track.tune(&[(196.0, 0.22), (293.7, 0.6)]),
            Self::Rout => track.tune(&[(220.0, 0.18), (196.0, 0.18), (146.8, 0.5)]),
            Self::Fanfare => {
                track.tune(&[(261.6, 0.16), (261.6, 0.16), (329.6, 0.16), (392.0, 0.36), (329.6, 0.16), (523.3, 0.8)])
            }
        }
        let loudest = track.0.iter().fold(f32::MIN_POSITIVE, |loudest, sample| loudest.max(sample.abs()));
        track.0.into_iter().map(|sample| sample * PEAK / loudest).collect()
    }
}

#[derive(Default)]
struct Track(Vec<f32>);

impl Track {
    /// `wave` is given the seconds since `start`. Both ends are faded, so that they do not click.
    fn add(&mut self, start: f32, seconds: f32, mut wave: impl FnMut(f32) -> f32) {
        let [first, length] = [start, seconds].map(|seconds| (seconds * RATE as f32) as usize);
        self.0.resize(self.0.len().max(first + length), 0.0);
        for (index, sample) in self.0[first..first + length].iter_mut().enumerate() {
            let time = index as f32 / RATE as f32;
            *sample += wave(time) * (time / 0.001).min((seconds - time) / 0.01).min(1.0);
        }
    }

    fn drum(&mut self, start: f32, force: f32) {
        self.add(start, 0.25, |time| {
            force * (TAU * (85.0 * time + 2.0 * (1.0 - (-30.0 * time).exp()))).sin() * (-18.0 * time).exp()
        });
    }

    /// Something hard that is struck.
    fn ring(&mut self, start: f32, pitches: &[f32], decay: f32, force: f32) {
        let chord =
            |time: f32| pitches.iter().map(|pitch| (TAU * pitch * time).sin()).sum::<f32>() / pitches.len() as f32;
        self.add(start, 6.0 * decay, |time| force * chord(time) * (-time / decay).exp());
    }

    /// Noise that swells and dies. `brightness` runs from 0 to 1.
    fn rush(&mut self, start: f32, seconds: f32, brightness: f32, force: f32) {
        let (mut noise, mut smoothed) = (Xoshiro256PlusPlus::seed_from_u64(start.to_bits().into()), 0.0);
        self.add(start, seconds, |time| {
            smoothed += brightness * (noise.random_range(-1.0..1.0_f32) - smoothed);
            force * smoothed * (TAU / 2.0 * time / seconds).sin().powi(2)
        });
    }

    /// Pitches and their lengths, on a horn.
    fn tune(&mut self, notes: &[(f32, f32)]) {
        let mut start = 0.0;
        for &(pitch, seconds) in notes {
            self.add(start, seconds, |time| {
                let (breath, turn) = (
                    (time / 0.04).min((seconds - time) / 0.09).min(1.0),
                    TAU * pitch * time + 0.25 * (TAU * 5.5 * time).sin(),
                );
                (1..=6).map(|harmonic| (turn * harmonic as f32).sin() * (0.62 * breath).powi(harmonic)).sum()
            });
            start += seconds;
        }
    }
}
