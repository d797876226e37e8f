//! The `tilewright` command.

#[global_allocator]
static ALLOCATOR: tilewright::MeteredAllocator = tilewright::MeteredAllocator;

fn main() -> std::process::ExitCode {
    tilewright::main()
}
