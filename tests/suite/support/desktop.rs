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
use x11rb::{
    connection::Connection,
    protocol::xproto::{ConnectionExt, ImageFormat},
};

const PATIENCE: Duration = Duration::from_secs(60);
/// Long enough for a frame or two, so that egui knows what the pointer is over before it is clicked.
const BEAT: Duration = Duration::from_millis(250);

const TWO_MONITORS: &str = r#"
Section "Device"
  Identifier "card"
  Driver "dummy"
  VideoRam 32000
EndSection
Section "Screen"
  Identifier "desk"
  Device "card"
  DefaultDepth 24
  SubSection "Display"
    Depth 24
    Virtual 2560 1440
  EndSubSection
EndSection
Section "ServerFlags"
  Option "AutoAddDevices" "false"
EndSection
"#;

/// Its screen has room for two windows of 1280 × 720, side by side.
pub struct Desktop {
    server: Child,
    display: String,
    /// Holds the screen's pixels and the game's saves.
    pub home: TempDir,
    pub game: Option<Child>,
    window_manager: Option<Child>,
}

impl Desktop {
    pub fn new() -> Self {
        let home = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb");
        server.args(["-screen", "0", "2560x720x24", "-fbdir"]).arg(home.path());
        Self::on(server, home)
    }

    /// With a window manager, and monitors of 1280 × 720 called DUMMY0 and DUMMY1. The first is primary, and on the left.
    pub fn with_two_monitors() -> Self {
        let home = TempDir::new().unwrap();
        std::fs::write(home.path().join("xorg.conf"), TWO_MONITORS).unwrap();
        let mut server = Command::new("Xorg");
        server.args(["-config", "xorg.conf", "-logfile", "xorg.log", "-sharevts", "-novtswitch"]).current_dir(&home);
        let mut desktop = Self::on(server, home);
        for arguments in [
            "--newmode hd 74 1280 1390 1430 1650 720 725 730 750",
            "--addmode DUMMY0 hd",
            "--addmode DUMMY1 hd",
            "--output DUMMY0 --mode hd --primary --output DUMMY1 --mode hd --right-of DUMMY0",
        ] {
            desktop.run("xrandr", arguments);
        }
        let mut manager = desktop.command("openbox");
        desktop.window_manager = Some(manager.stderr(Stdio::null()).spawn().expect("scripts/test installs openbox"));
        desktop.wait_until("the window manager", |desktop| !desktop.xdotool(&["get_desktop"]).is_empty());
        desktop
    }

    fn on(mut server: Command, home: TempDir) -> Self {
        server.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = server.spawn().expect("the X server is installed; scripts/test installs it");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { server, display: format!(":{number}"), home, game: None, window_manager: None }
    }

    /// A program that uses this display, and keeps its files in this home.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", "1");
        command.env("XDG_DATA_HOME", self.home.path()).env("XDG_CONFIG_HOME", self.home.path());
        command
    }

    #[track_caller]
    pub fn run(&self, program: &str, arguments: &str) {
        let status =
            self.command(program).args(arguments.split(' ')).stdout(Stdio::null()).stderr(Stdio::null()).status();
        assert!(status.expect("scripts/test installs it").success(), "{program} {arguments}");
    }

    /// Another program then holds the clipboard, until the display closes.
    pub fn copy(&self, text: &str) {
        self.run("xclip", &format!("-selection clipboard {}", self.write("clipboard.txt", text)));
    }

    /// Red, green and blue for each pixel, row by row, of the 1280 × 720 that begin at `left`.
    pub fn picture(&self, left: i16) -> Vec<[u8; 3]> {
        let (server, screen) = x11rb::connect(Some(&self.display)).unwrap();
        let root = server.setup().roots[screen].root;
        let image =
            server.get_image(ImageFormat::Z_PIXMAP, root, left, 0, 1280, 720, u32::MAX).unwrap().reply().unwrap();
        image.data.as_chunks().0.iter().map(|&[blue, green, red, _]| [red, green, blue]).collect()
    }

    /// Kills the game that is running, if any, and starts another.
    pub fn start(&mut self, arguments: &[&str]) {
        self.kill();
        self.game = Some(self.command(env!("CARGO_BIN_EXE_hexmarch")).args(arguments).spawn().unwrap());
    }

    pub fn kill(&mut self) {
        if let Some(mut game) = self.game.take() {
            game.kill().ok();
            game.wait().ok();
        }
    }

    pub fn xdotool(&self, arguments: &[&str]) -> String {
        let output = self.command("xdotool").args(arguments).output();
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

    /// Red, green and blue, read from the display's own memory, which only [`Desktop::new`] shares.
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
        for program in self.window_manager.iter_mut().chain([&mut self.server]) {
            program.kill().ok();
            program.wait().ok();
        }
    }
}
