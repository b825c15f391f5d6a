//! `secateur`, with the `pixel` dialect and its pass.

fn main() -> std::process::ExitCode {
    secateur::cli::Cli::default().dialect(&pixel_opt::DIALECT).pass(&pixel_opt::LOWER).run()
}
