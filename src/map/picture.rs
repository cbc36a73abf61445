//! A user's PNG, JPEG or WebP, kept as the file that it came in.

use std::{
    fmt,
    io::Cursor,
    str::FromStr,
    sync::{Arc, OnceLock},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use image::{
    DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage, imageops::FilterType, metadata::Orientation,
};

use crate::rules::serde_as_text;

const MOST_BYTES: usize = 24 << 20;
const LONGEST_SIDE: u32 = 16_384;
const MOST_PIXELS: u64 = 50_000_000;
const COUNTER_PIXELS: u32 = 96;
/// What shows through a picture that is itself see-through.
const PAPER: [u8; 3] = [0xdc, 0xcb, 0xa2];

/// Cheap to clone and to compare. A file holds it as base64.
#[derive(Clone)]
pub struct Picture(Arc<Stored>);

struct Stored {
    bytes: Vec<u8>,
    hash: blake3::Hash,
    size: [u32; 2],
    /// The pixels at full size, then halved again and again. They are decoded when first drawn.
    halvings: OnceLock<Result<Vec<RgbImage>, String>>,
}

impl Picture {
    /// Reads the header alone, and refuses what is past a limit.
    pub fn new(bytes: Vec<u8>) -> Result<Self, String> {
        if bytes.len() > MOST_BYTES {
            return Err(format!("the picture is past the limit of {} MiB", MOST_BYTES >> 20));
        }
        let size = upright_size(&bytes)?;
        let [width, height] = size;
        if width.max(height) > LONGEST_SIDE || !(1..=MOST_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
            let megapixels = MOST_PIXELS / 1_000_000;
            return Err(format!(
                "the picture is {width} × {height} pixels, past the limit of {LONGEST_SIDE} a side or {megapixels} megapixels"
            ));
        }
        Ok(Self(Arc::new(Stored { hash: blake3::hash(&bytes), bytes, size, halvings: OnceLock::new() })))
    }

    #[must_use]
    pub fn size(&self) -> [u32; 2] {
        self.0.size
    }

    #[must_use]
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    #[must_use]
    pub fn hash(&self) -> blake3::Hash {
        self.0.hash
    }

    /// The whole picture, shrunk by halves until its longer side has no more than this many pixels.
    pub fn shrunk_to(&self, pixels: u32) -> Result<&RgbImage, String> {
        let halvings = self.0.halvings.get_or_init(|| decode(self.bytes()).map(halvings)).as_ref()?;
        let fits = halvings.iter().find(|image| image.width().max(image.height()) <= pixels);
        Ok(fits.unwrap_or(&halvings[halvings.len() - 1]))
    }

    /// Decodes it, which finds the damage that a header does not show.
    pub fn verify(&self) -> Result<(), String> {
        self.shrunk_to(u32::MAX).map(drop)
    }

    /// Its middle as a small square, for `StatBlock::picture`.
    pub fn for_a_counter(&self) -> Result<Arc<str>, String> {
        let [width, height] = self.size();
        let near = self.shrunk_to(4 * COUNTER_PIXELS * width.max(height) / width.min(height))?;
        let side = near.width().min(near.height());
        let middle = DynamicImage::from(near.clone()).crop_imm(
            (near.width() - side) / 2,
            (near.height() - side) / 2,
            side,
            side,
        );
        let mut bytes = Cursor::new(Vec::new());
        let square = middle.resize_exact(COUNTER_PIXELS, COUNTER_PIXELS, FilterType::CatmullRom);
        square.write_to(&mut bytes, ImageFormat::Png).map_err(damaged)?;
        Ok(BASE64_STANDARD.encode(bytes.into_inner()).into())
    }

    /// Reads `StatBlock::picture` back.
    pub fn of_a_counter(text: &str) -> Result<Self, String> {
        let picture: Self = text.parse()?;
        if picture.size().iter().any(|&side| side > COUNTER_PIXELS) {
            return Err(format!("an army's picture is at most {COUNTER_PIXELS} pixels a side"));
        }
        Ok(picture)
    }
}

fn damaged(cause: impl fmt::Display) -> String {
    format!("the picture is damaged or cut short: {cause}")
}

fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, String> {
    match image::guess_format(bytes) {
        Ok(ImageFormat::Jpeg) if !jpeg_is_whole(bytes) => Err(damaged("its end is missing")),
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) => {
            ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)
        }
        _ => Err("this is not a PNG, JPEG or WebP picture".into()),
    }
}

/// The decoder would fill a missing end with grey and say nothing. A thumbnail in the headers has an end of its own.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    let mut rest = &bytes[2..];
    while let [0xff, 0xe0..=0xef, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|marker| marker == [0xff, 0xd9])
}

/// A photograph may be stored on its side.
fn upright_size(bytes: &[u8]) -> Result<[u32; 2], String> {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let mut decoder = decoder(bytes)?;
    let (width, height) = decoder.dimensions();
    let on_its_side = matches!(decoder.orientation(), Ok(Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH));
    Ok(if on_its_side { [height, width] } else { [width, height] })
}

fn decode(bytes: &[u8]) -> Result<DynamicImage, String> {
    let mut decoder = decoder(bytes)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    if image.has_alpha() {
        let mut layer = image.into_rgba8();
        for pixel in layer.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] != u8::MAX) {
            let alpha = u16::from(pixel[3]);
            for (channel, paper) in pixel.iter_mut().zip(PAPER) {
                *channel = ((u16::from(*channel) * alpha + u16::from(paper) * (255 - alpha)) / 255) as u8;
            }
        }
        image = layer.into();
    }
    Ok(image.into_rgb8().into())
}

fn halvings(whole: DynamicImage) -> Vec<RgbImage> {
    let smaller = |image: &RgbImage| (image.width().max(image.height()) > 1).then(|| halved(image));
    std::iter::successors(Some(whole.into_rgb8()), smaller).collect()
}

/// Each pixel is the mean of four. The image crate's general resizing takes longer than decoding does.
fn halved(image: &RgbImage) -> RgbImage {
    let (width, height) = image.dimensions();
    RgbImage::from_fn(width.div_ceil(2), height.div_ceil(2), |x, y| {
        let (right, below) = ((2 * x + 1).min(width - 1), (2 * y + 1).min(height - 1));
        let four = [(2 * x, 2 * y), (right, 2 * y), (2 * x, below), (right, below)].map(|at| image[at].0);
        let mean = |channel: usize| (four.iter().map(|pixel| u16::from(pixel[channel])).sum::<u16>() + 2) / 4;
        [0, 1, 2].map(|channel| mean(channel) as u8).into()
    })
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.hash() == other.hash()
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Picture({:?}, {})", self.size(), self.hash())
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&BASE64_STANDARD.encode(self.bytes()))
    }
}

impl FromStr for Picture {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::new(BASE64_STANDARD.decode(text).map_err(damaged)?)
    }
}

serde_as_text!(Picture);
