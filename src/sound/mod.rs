//! The game's sounds. With no audio device it is silent.

mod synth;

use std::{
    num::NonZero,
    sync::{
        LazyLock,
        mpsc::{self, Receiver, Sender},
    },
    time::Duration,
};

use rodio::{DeviceSinkBuilder, buffer::SamplesBuffer};
pub use synth::{RATE, Sound};

/// An open device costs CPU even in silence, so it is closed after this long.
const LINGER: Duration = Duration::from_secs(4);

/// Sounds with their delays, and the volume.
type Batch = (Vec<(Sound, f32)>, u32);

/// Plays each sound after its delay in seconds. It never waits for the device.
pub fn play(sounds: Vec<(Sound, f32)>, volume_percent: u32) {
    static SPEAKER: LazyLock<Sender<Batch>> = LazyLock::new(|| {
        let (speaker, queue) = mpsc::channel();
        std::thread::spawn(move || listen(&queue));
        speaker
    });
    if volume_percent > 0 && !sounds.is_empty() {
        // This fails only if there has turned out to be no device.
        SPEAKER.send((sounds, volume_percent)).ok();
    }
}

fn listen(queue: &Receiver<Batch>) -> Option<()> {
    // With no device, ALSA would write a page of complaints to the terminal.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    loop {
        let first = queue.recv().ok()?;
        let mut device = DeviceSinkBuilder::open_default_sink().ok()?;
        device.log_on_drop(false);
        for (sounds, volume_percent) in
            [first].into_iter().chain(std::iter::from_fn(|| queue.recv_timeout(LINGER).ok()))
        {
            let gain = (volume_percent as f32 / 100.0).powi(2);
            for (sound, delay) in sounds {
                let silence = std::iter::repeat_n(0.0, (delay * RATE as f32) as usize);
                let samples: Vec<f32> =
                    silence.chain(sound.samples().into_iter().map(|sample| sample * gain)).collect();
                device.mixer().add(SamplesBuffer::new(NonZero::<u16>::MIN, NonZero::new(RATE)?, samples));
            }
        }
    }
}
