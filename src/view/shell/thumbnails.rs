//! Small pictures of levels. Making one runs the level's script, so a worker does it, or else one is made
//! between two frames.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use rustc_hash::FxHashMap;

use crate::host;
use crate::midend::library::Entry;
use crate::source::Location;
use crate::view::{Canvas, Picture, board};

/// The worker is given only a few orders at once, so it does little for what has scrolled away.
const MOST_ORDERS: usize = 6;

#[derive(Clone)]
pub(super) enum Thumbnail {
    Awaited,
    Ready(Picture),
    Broken,
}

/// One level can be seen in several sizes at once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Use {
    Banner,
    Pack,
    Stop,
}

type Subject = (Location, Use);

#[derive(Clone, PartialEq)]
struct Order {
    subject: Subject,
    size: (u32, u32),
}

pub(super) struct Thumbnails {
    /// Each with the size at which it was made; none if it may be out of date.
    made: FxHashMap<Subject, (Option<(u32, u32)>, Thumbnail)>,
    ordered: Vec<Order>,
    orders: Sender<Order>,
    deliveries: Receiver<Thumbnail>,
    /// For making them here, on a host with no threads.
    canvas: Option<Canvas>,
}

impl Thumbnails {
    pub fn start() -> Self {
        let (orders, to_make) = mpsc::channel();
        let (deliver, deliveries) = mpsc::channel();
        let has_thread = host::spawn(move || {
            let mut canvas = Canvas::default();
            to_make.iter().try_for_each(|order| deliver.send(make(&mut canvas, &order))).ok();
        });
        Self {
            made: FxHashMap::default(),
            ordered: Vec::new(),
            orders,
            deliveries,
            canvas: (!has_thread).then(Canvas::default),
        }
    }

    /// Until one of the right size is made, one of another size will do.
    pub fn get(&mut self, entry: &Entry, used: Use, width: u32, height: u32) -> Thumbnail {
        let order = Order { subject: (entry.location.clone(), used), size: (width, height) };
        let (size, thumbnail) = self.made.get(&order.subject).cloned().unwrap_or((None, Thumbnail::Awaited));
        let is_ordered = self.ordered.iter().any(|other| other.subject == order.subject);
        let is_wanted = size != Some(order.size) && !is_ordered && self.ordered.len() < MOST_ORDERS;
        if is_wanted && (self.canvas.is_some() || self.orders.send(order.clone()).is_ok()) {
            self.ordered.push(order);
        }
        thumbnail
    }

    /// On a host with no threads, makes one. Call it once a frame, while a menu is on show.
    pub fn work(&mut self) {
        if let Some((canvas, order)) = self.canvas.as_mut().zip(self.ordered.first()) {
            let thumbnail = make(canvas, order);
            self.deliver(thumbnail);
        }
    }

    pub fn collect(&mut self) {
        while self.are_awaited() && self.canvas.is_none() {
            let thumbnail = match self.deliveries.try_recv() {
                Ok(thumbnail) => thumbnail,
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => Thumbnail::Broken,
            };
            self.deliver(thumbnail);
        }
    }

    fn deliver(&mut self, thumbnail: Thumbnail) {
        let Order { subject, size } = self.ordered.remove(0);
        self.made.insert(subject, (Some(size), thumbnail));
    }

    pub fn are_awaited(&self) -> bool {
        !self.ordered.is_empty()
    }

    /// Has the pictures of levels on disk made again, since those can change.
    pub fn refresh(&mut self) {
        for ((location, _), (size, _)) in &mut self.made {
            size.take_if(|_| location.on_disk().is_some());
        }
    }
}

fn make(canvas: &mut Canvas, Order { subject: (location, _), size: (width, height) }: &Order) -> Thumbnail {
    canvas.begin((*width).max(1), (*height).max(1));
    match board::draw_cover(canvas, location) {
        Ok(()) => Thumbnail::Ready(Picture::from_photo(canvas.list().paint())),
        Err(_) => Thumbnail::Broken,
    }
}
