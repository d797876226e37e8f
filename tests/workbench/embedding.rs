use tilewright::{Level, MeteredAllocator, Outcome, Pos, Rejection, Session, with_large_stack};

// Counts memory, so that a script's limit on it holds.
#[global_allocator]
static ALLOCATOR: MeteredAllocator = MeteredAllocator;

type Failure = Box<dyn std::error::Error + Send + Sync>;

pub fn main() -> Result<(), Failure> {
    let level = Level::open("match3")?; // or a path
    with_large_stack(|| play(level))
}

fn play(level: Level) -> Result<(), Failure> {
    let mut game = Session::new(level, 7)?;
    let at_start = game.checksum();

    // An action has a text. One that is refused changes nothing.
    let far_apart = "swap 0,0 5,5".parse()?;
    assert!(matches!(game.apply(&far_apart), Err(Rejection::Refused(_))));

    while game.outcome() == Outcome::Playing {
        let first = game.legal_actions()?.remove(0);
        game.apply(&first)?;
    }
    println!("{} with {:?} points", game.outcome(), game.counter("score"));
    println!("2,2 holds {:?}", game.tiles_at(Pos::new(2, 2)));

    while game.undo() {}
    assert_eq!(game.checksum(), at_start);
    Ok(())
}
