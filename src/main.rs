fn main() -> std::process::ExitCode {
    hexmarch::cli::run()
}
