//! The `hanoi` command.

fn main() -> std::process::ExitCode {
    hanoigraph_cli::run(std::env::args_os()).into()
}
