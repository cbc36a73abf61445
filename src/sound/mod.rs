//! The game's sounds. While there is no audio device it is silent.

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
pub type Batch = (Vec<(Sound, f32)>, u32);

/// Plays each sound after its delay in seconds. It never waits for the device.
pub fn play(sounds: Vec<(Sound, f32)>, volume_percent: u32) {
    static SPEAKER: LazyLock<Sender<Batch>> = LazyLock::new(|| {
        let (speaker, queue) = mpsc::channel();
        std::thread::spawn(move || {
            // With no device, ALSA would write a page of complaints to the terminal.
            #[cfg(target_os = "linux")]
            let _complaints = alsa::Output::local_error_handler();
            serve(&queue, open_the_device);
        });
        speaker
    });
    if volume_percent > 0 && !sounds.is_empty() {
        SPEAKER.send((sounds, volume_percent)).ok();
    }
}

/// Plays batches until no more can come. A device that cannot be opened, as while a TV is being plugged in, costs the
/// sounds of that moment, and is tried again for the next.
pub fn serve<Device: FnMut(Vec<f32>)>(queue: &Receiver<Batch>, mut open: impl FnMut() -> Option<Device>) {
    while let Ok(first) = queue.recv() {
        let Some(mut device) = open() else { continue };
        let following = std::iter::from_fn(|| queue.recv_timeout(LINGER).ok());
        for (sounds, volume_percent) in [first].into_iter().chain(following) {
            let gain = (volume_percent as f32 / 100.0).powi(2);
            for (sound, delay) in sounds {
                let silence = std::iter::repeat_n(0.0, (delay * RATE as f32) as usize);
                device(silence.chain(sound.samples().into_iter().map(|sample| sample * gain)).collect());
            }
        }
    }
}

fn open_the_device() -> Option<impl FnMut(Vec<f32>)> {
    let mut device = DeviceSinkBuilder::open_default_sink().ok()?;
    device.log_on_drop(false);
    let rate = NonZero::new(RATE)?;
    Some(move |samples| device.mixer().add(SamplesBuffer::new(NonZero::<u16>::MIN, rate, samples)))
}
