fn main() -> std::process::ExitCode {
    flagrush::cli::main()
}
