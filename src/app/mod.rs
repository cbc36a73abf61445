pub struct Opening {
    pub game: crate::game::Game,
    pub from: Option<std::path::PathBuf>,
}
pub fn run(_: Option<Opening>) -> Result<(), String> {
    Ok(())
}
