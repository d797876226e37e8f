//! Work that is counted in nodes, and can be paused.
//!
//! A search is an `async fn` that awaits [`Meter::spend`] as it goes. There is no runtime and no
//! waker: the compiler only turns the function into a value that can be stepped. A search sees how
//! many nodes it has spent but not where it was paused, so its result is the same in any slices.

use std::cell::Cell;
use std::convert::Infallible;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// A node is about 10 ns of work on a desktop computer. Each thing that a search does counts as so many.
pub(crate) const NODES_PER_SECOND: u64 = 100_000_000;
/// A step that leaves time to draw a frame.
pub(crate) const SLICE: u64 = NODES_PER_SECOND / 500;
/// Between two looks at the clock or a flag. It is short because some operations of a script take far longer than most.
const SHORT_SLICE: u64 = SLICE / 100;

#[derive(Default)]
pub(crate) struct Meter {
    spent: Cell<u64>,
    pause_at: Cell<u64>,
}

impl Meter {
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Counts work, and leaves any pause to the next [`Self::spend`].
    #[inline]
    pub fn count(&self, nodes: u64) {
        self.spent.set(self.spent.get() + nodes);
    }

    /// Counts work, and pauses if the slice is used up.
    #[inline]
    pub fn spend(&self, nodes: u64) -> impl Future<Output = ()> + use<> {
        self.count(nodes);
        let mut pauses = self.spent.get() >= self.pause_at.get();
        poll_fn(move |_| if std::mem::take(&mut pauses) { Poll::Pending } else { Poll::Ready(()) })
    }

    /// Goes on with `work` until it ends, or has spent so many more nodes. It must spend on this meter.
    fn step<T>(&self, nodes: u64, work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
        let outer = self.pause_at.replace(self.spent().saturating_add(nodes));
        let polled = work.poll(&mut Context::from_waker(Waker::noop()));
        self.pause_at.set(outer);
        if let Poll::Ready(result) = polled { Some(result) } else { None }
    }

    /// Does `work`, unless it takes more than so many nodes. To go on with it later, pass it pinned.
    pub async fn within<T>(&self, nodes: u64, work: impl Future<Output = T>) -> Option<T> {
        let (end, mut work) = (self.spent().saturating_add(nodes), pin!(work));
        while self.spent() < end {
            let nodes = end.min(self.pause_at.get()).saturating_sub(self.spent());
            if let Some(result) = self.step(nodes, work.as_mut()) {
                return Some(result);
            }
            self.spend(0).await;
        }
        None
    }

    /// Does `work` a slice at a time, until it ends or there is a reason to halt.
    pub fn run<T, E>(&self, work: impl Future<Output = T>, halt: impl Fn() -> Option<E>) -> Result<T, E> {
        let mut work = pin!(work);
        loop {
            if let Some(result) = self.step(SHORT_SLICE, work.as_mut()) {
                return Ok(result);
            }
            halt().map_or(Ok(()), Err)?;
        }
    }

    /// Does `work` to its end.
    pub fn finish<T>(&self, work: impl Future<Output = T>) -> T {
        let Ok(result) = self.run(work, || None::<Infallible>);
        result
    }
}

/// Work with a meter of its own, to be kept between steps.
pub(super) struct Task<T> {
    meter: Rc<Meter>,
    /// `None` once it has ended.
    work: Option<Pin<Box<dyn Future<Output = T>>>>,
}

impl<T> Task<T> {
    pub fn new(work: impl AsyncFnOnce(&Meter) -> T + 'static) -> Self {
        let meter = Rc::<Meter>::default();
        Self { meter: meter.clone(), work: Some(Box::pin(async move { work(&meter).await })) }
    }

    /// Goes on for about so many nodes. The step in which the work ends gives its result.
    pub fn step(&mut self, nodes: u64) -> Option<T> {
        let result = self.meter.step(nodes, self.work.as_mut()?.as_mut())?;
        self.work = None;
        Some(result)
    }

    #[cfg(test)]
    pub fn spent(&self) -> u64 {
        self.meter.spent()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two counters that take turns, and what each has reached when the limit around both is met.
    async fn race(meter: &Meter) -> [u64; 3] {
        let reached = [Cell::new(0), Cell::new(0)];
        let count = async |runner: usize, cost| {
            for _ in 0..1000 {
                reached[runner].update(|count| count + 1);
                meter.spend(cost).await;
            }
        };
        let turns = async {
            let (mut first, mut second) = (pin!(count(0, 3)), pin!(count(1, 7)));
            while meter.within(10, first.as_mut()).await.or(meter.within(20, second.as_mut()).await).is_none() {}
        };
        assert!(meter.within(100, turns).await.is_none());
        [reached[0].get(), reached[1].get(), meter.spent()]
    }

    #[test]
    fn limits_fall_in_the_same_place_in_any_slices() {
        for slice in (0..40).chain([u64::MAX]) {
            let mut task = Task::new(race);
            assert_eq!(std::iter::repeat_with(|| task.step(slice)).flatten().next(), Some([13, 9, 102]), "{slice}");
            assert_eq!(task.step(slice), None);
        }
    }
}
