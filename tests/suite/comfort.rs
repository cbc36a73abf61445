//! Sound, size and scripts.

use egui::vec2;
use hexmarch::{
    look::Type,
    sound::{RATE, Sound},
    ui::theme,
};
use strum::VariantArray;

#[test]
fn every_sound_is_short_and_heard_and_neither_clips_nor_clicks() {
    for sound in Sound::VARIANTS {
        let samples = sound.samples();
        let power = samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32;
        assert!(samples.len() < 2 * RATE as usize && power > 1e-3, "{sound:?}");
        assert!(samples.iter().all(|sample| sample.abs() < 1.0), "{sound:?}");
        assert!(samples[0].abs() + samples[samples.len() - 1].abs() < 0.01, "{sound:?}");
    }
}

#[test]
fn a_size_that_is_asked_for_is_given_as_far_as_the_window_has_room() {
    let sizes = |width: f32| {
        [None, Some(75), Some(200)].map(|wanted| theme::scale_for(vec2(width, width * 9.0 / 16.0), wanted))
    };
    assert_eq!([1280.0, 1920.0, 3840.0].map(sizes), [[0.9, 0.75, 0.9], [1.2, 0.75, 1.35], [2.4, 0.75, 2.0]]);
}

#[test]
fn every_face_has_greek_cyrillic_and_accented_latin() {
    let ctx = egui::Context::default();
    theme::install(&ctx);
    let mut output = ctx.run_ui(Default::default(), |ui| {
        for face in [Type::BODY, Type::STRONG, Type::bold(14.0), Type::serif(20.0), Type::italic(20.0)] {
            assert!(ui.fonts_mut(|fonts| fonts.has_glyphs(&face.font(), "ΦάλαγξἈθηναίωνДружинаЂєŁódźÞórðurĐạiViệtŞő")));
        }
    });
    output.textures_delta.clear();
}
