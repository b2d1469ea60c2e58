//! A book of 30 recipes, and a planner for any such book. A benchmark uses them too.

use std::collections::BTreeMap;

use decisions::Action;
use decisions::goap::{Goal, Goap, Operator};
use serde_json::Value;

pub(crate) type Stock = BTreeMap<String, i32>;

#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    name: String,
    pub(crate) cost: u32,
    needs: Stock,
    adds: Stock,
}

impl Recipe {
    /// A recipe also needs whatever it uses up.
    pub(crate) fn new(name: String, cost: u32, mut needs: Stock, adds: Stock) -> Self {
        needs.extend(adds.iter().filter(|it| *it.1 < 0).map(|(item, n)| (item.clone(), -n)));
        Self { name, cost, needs, adds }
    }

    pub(crate) fn apply(&self, stock: &Stock) -> Option<Stock> {
        let mut after = stock.clone();
        self.adds.iter().for_each(|(item, n)| *after.entry(item.clone()).or_default() += n);
        after.retain(|_, n| *n != 0);
        self.needs.iter().all(|(item, n)| stock.get(item) >= Some(n)).then_some(after)
    }
}

pub(crate) fn book() -> Vec<Recipe> {
    let recipe = |line| {
        let it: Value = serde_json::from_str(line).unwrap();
        let stock = |key: &str| serde_json::from_value(it[key].clone()).unwrap();
        let (name, cost) = (it["action"].as_str().unwrap(), it["cost"].as_u64().unwrap());
        Recipe::new(name.into(), cost as u32, stock("needs"), stock("adds"))
    };
    include_str!("crafting.jsonl").lines().map(recipe).collect()
}

/// Its actions are the indices of the recipes.
pub(crate) fn crafter(book: &[Recipe], item: &str, count: i32) -> Goap<Stock, usize> {
    let mut goap = Goap::new().goal(Goal::new(item, "").wants(item, count..));
    for (index, &Recipe { ref name, cost, ref needs, ref adds }) in book.iter().enumerate() {
        let step = Operator::new(Action::new(name, "", index)).cost(move |_| cost);
        let step = needs.iter().fold(step, |step, (item, &n)| step.needs(item, n..));
        goap = goap.operator(adds.iter().fold(step, |step, (item, &n)| step.adds(item, n)));
    }
    let items: Stock =
        book.iter().flat_map(|it| it.adds.clone().into_iter().chain(it.needs.clone())).collect();
    for item in items.into_keys().chain([item.into()]) {
        goap =
            goap.fact(&item.clone(), move |stock: &Stock| stock.get(&item).copied().unwrap_or(0));
    }
    goap
}
