fn main() -> std::process::ExitCode {
    ridgeline::run()
}
