//! An array whose memory grows with the part that is used.

use search::StopReason;
use search::budget::Meter;

const PAGE: usize = 256;

/// An array of any length, in which every entry starts as `blank`.
#[derive(Clone, Debug)]
pub(crate) struct Pages<T> {
    pages: Vec<Option<Box<[T; PAGE]>>>,
    blank: T,
}

impl<T: Copy> Pages<T> {
    pub(crate) fn new(blank: T) -> Self {
        Self { pages: Vec::new(), blank }
    }

    /// Allows `get_mut` of every index below `len`.
    pub(crate) fn cover(&mut self, len: usize, meter: &mut Meter) -> Result<(), StopReason> {
        let missing = len.div_ceil(PAGE).saturating_sub(self.pages.len());
        meter.reserve(&mut self.pages, missing)?;
        self.pages.resize(self.pages.len() + missing, None);
        Ok(())
    }

    #[inline]
    pub(crate) fn get(&self, index: u32) -> T {
        match self.pages.get(index as usize / PAGE) {
            Some(Some(page)) => page[index as usize % PAGE],
            _ => self.blank,
        }
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, index: u32, meter: &mut Meter) -> Result<&mut T, StopReason> {
        let page = match &mut self.pages[index as usize / PAGE] {
            Some(page) => page,
            missing => missing.insert(Self::new_page(self.blank, meter)?),
        };
        Ok(&mut page[index as usize % PAGE])
    }

    #[cold]
    fn new_page(blank: T, meter: &mut Meter) -> Result<Box<[T; PAGE]>, StopReason> {
        // A `Box` cannot report that the system has refused it.
        let mut page = Vec::new();
        meter.grow_to(&mut page, PAGE)?;
        page.resize(PAGE, blank);
        page.try_into().map_err(|_| StopReason::Memory)
    }

    /// In order, some indices among which are all those whose entries are not blank.
    pub(crate) fn used_indices(&self) -> impl Iterator<Item = u32> {
        let used = (0..).zip(&self.pages).filter(|(_, page)| page.is_some());
        used.flat_map(|(page, _)| page * PAGE as u32..(page + 1) * PAGE as u32)
    }

    /// Makes every entry blank again, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.pages.iter_mut().flatten().for_each(|page| page.fill(self.blank));
    }
}
