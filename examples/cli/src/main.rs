//! The `lite` command.

fn main() -> std::process::ExitCode {
    lite_cli::main()
}
