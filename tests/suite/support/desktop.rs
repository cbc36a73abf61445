//! The real binary on a display of its own, driven by real clicks and keys.

use std::{
    fs::File,
    io::{BufRead, BufReader},
    os::unix::fs::FileExt,
    path::Path,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(60);
/// Long enough for a frame or two, so that egui knows what the pointer is over before it is clicked.
const BEAT: Duration = Duration::from_millis(250);

/// Its screen has room for two windows of 1280 × 720, side by side.
pub struct Desktop {
    server: Child,
    display: String,
    /// Holds the screen's pixels and the game's saves.
    pub home: TempDir,
    pub game: Option<Child>,
}

impl Desktop {
    pub fn new() -> Self {
        let home = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "2560x720x24", "-fbdir"])
            .arg(home.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed; scripts/test installs it");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { server, display: format!(":{number}"), home, game: None }
    }

    /// Kills the game that is running, if any, and starts another.
    pub fn start(&mut self, arguments: &[&str]) {
        self.kill();
        let mut game = Command::new(env!("CARGO_BIN_EXE_hexmarch"));
        game.args(arguments)
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("WINIT_X11_SCALE_FACTOR", "1");
        self.game =
            Some(game.env("XDG_DATA_HOME", self.home.path()).env("XDG_CONFIG_HOME", self.home.path()).spawn().unwrap());
    }

    pub fn kill(&mut self) {
        if let Some(mut game) = self.game.take() {
            game.kill().ok();
            game.wait().ok();
        }
    }

    pub fn xdotool(&self, arguments: &[&str]) -> String {
        let output = Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).output();
        String::from_utf8_lossy(&output.expect("xdotool is installed; scripts/test installs it").stdout).into_owned()
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut happened: impl FnMut(&Self) -> bool) {
        let began = Instant::now();
        while !happened(self) {
            assert!(began.elapsed() < PATIENCE, "waited in vain for {what}; the window is called {:?}", self.title());
            sleep(Duration::from_millis(2));
        }
    }

    pub fn title(&self) -> String {
        self.xdotool(&["search", "--class", "hexmarch", "getwindowname"])
    }

    /// Waits for a screen, by the window's title, and gives the window the keyboard.
    #[track_caller]
    pub fn expect(&self, title: &str) {
        self.wait_until(title, |desktop| {
            sleep(Duration::from_millis(30));
            desktop.title().contains(title)
        });
        self.xdotool(&["search", "--class", "hexmarch", "windowfocus"]);
        sleep(BEAT);
    }

    pub fn click(&self, (x, y): (f32, f32)) {
        self.xdotool(&["mousemove", &x.round().to_string(), &y.round().to_string()]);
        sleep(BEAT);
        self.xdotool(&["click", "1"]);
        sleep(BEAT);
    }

    pub fn press(&self, key: &str) {
        self.xdotool(&["key", key]);
        sleep(BEAT);
    }

    /// Red, green and blue, read from the display's own memory.
    pub fn pixel(&self, (x, y): (f32, f32)) -> [u8; 3] {
        let screen = File::open(self.home.path().join("Xvfb_screen0")).unwrap();
        let from_the_end = 4 * (2560 * 720 - (y as u64 * 2560 + x as u64));
        let mut bytes = [0; 3];
        screen.read_exact_at(&mut bytes, screen.metadata().unwrap().len() - from_the_end).unwrap();
        [bytes[2], bytes[1], bytes[0]]
    }

    /// Whether the painted map, rather than a blank or a panel, is at a point.
    pub fn shows_map_at(&self, point: (f32, f32)) -> bool {
        let [red, green, blue] = self.pixel(point);
        green > 90 && green > blue && [red, green, blue] != [0xdc, 0xcb, 0xa2]
    }

    pub fn write(&self, name: &str, text: &str) -> String {
        let path = self.home.path().join(Path::new(name));
        std::fs::write(&path, text).unwrap();
        path.display().to_string()
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.kill();
        self.server.kill().ok();
        self.server.wait().ok();
    }
}
