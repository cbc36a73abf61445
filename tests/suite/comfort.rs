//! Sound, size and scripts.

use egui::vec2;
use hexmarch::{
    look::{Pen, Type},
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
            let picture = |letter: char| ui.painter().lay_out(face.of(letter.to_string())).rows[0].glyphs[0].uv_rect;
            for letter in "ΦάλαγξἈθηναίωνДружинаЂєŁódźÞórðurĐạiViệtŞő".chars() {
                assert_ne!(picture(letter), picture('\u{378}'), "{letter} is drawn as an unassigned character is");
            }
            assert_eq!(picture('\u{378}'), picture('\u{379}'));
        }
    });
    output.textures_delta.clear();
}

#[test]
fn a_long_name_is_written_whole_in_the_width_of_a_card() {
    const NAME: &str = "The Most Honourable Company of the Wardens of the Northern Marches";
    let ctx = egui::Context::default();
    theme::install(&ctx);
    let mut output = ctx.run_ui(Default::default(), |ui| {
        let place =
            ui.painter().write_within(egui::Pos2::ZERO, egui::Align2::LEFT_TOP, Type::serif(25.0).of(NAME), 220.0);
        assert!(place.width() <= 221.0 && place.height() <= 32.0, "{place}");
    });
    output.textures_delta.clear();
    let whole = |shape: &egui::Shape| matches!(shape, egui::Shape::Text(text) if text.galley.text() == NAME && !text.galley.elided);
    assert!(output.shapes.iter().any(|clipped| whole(&clipped.shape)));
}
