//! What a site that embeds a page can ask of the game in hand. The midend runs on this thread there, and answers at once.

use super::BoardView;
use super::link::Update;
use crate::engine::Rejection;
use crate::grid::Pos;
use crate::midend::{Answer, News, Order, Request};
use crate::play::{Command, Report};
use crate::source::Diagnostic;
use crate::view::Point;

impl BoardView {
    /// As if the player had done it.
    pub fn perform(&mut self, command: Command) -> Result<(), Rejection> {
        self.link.catch_up();
        self.update(0.0);
        self.request(Request::Order(Order::Do(command)));
        let mut rejection = None;
        while let Some(update) = self.link.receive() {
            if let Update::Other(News::Answered(Answer { result: Err(why), .. })) = &update {
                rejection = Some(why.clone());
            }
            self.take_in(update);
        }
        rejection.map_or(Ok(()), Err)
    }

    pub fn is_thinking(&self) -> bool {
        self.link.is_thinking()
    }

    /// `None` if the level did not load.
    pub fn report(&mut self) -> Option<Result<Report, Diagnostic>> {
        self.link.catch_up();
        Some(self.link.midend()?.report())
    }

    /// Where the middle of a cell was last drawn.
    pub fn centre_of(&self, at: Pos) -> Option<Point> {
        self.field.as_ref()?.camera.filter(|camera| camera.grid.contains(at)).map(|camera| camera.centre(at))
    }
}
