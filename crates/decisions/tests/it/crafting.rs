//! GOAP on counted resources.

use decisions::goap::{Goal, Goap, Operator};
use decisions::{Action, Decide, Limits, Memory};

use crate::Dice;
use crate::recipes::{Recipe, Stock, book, crafter};

fn cost_of(book: &[Recipe], plan: &[usize], start: &Stock, item: &str, count: i32) -> u64 {
    let end = plan.iter().try_fold(start.clone(), |stock, &it| book[it].apply(&stock));
    assert!(end.expect("a step lacks something")[item] >= count);
    plan.iter().map(|&it| u64::from(book[it].cost)).sum()
}

#[test]
fn each_item_gets_its_cheapest_plan_under_the_default_limits() {
    let book = book();
    let costs =
        [("bench", 12), ("pick", 25), ("furnace", 32), ("iron", 42), ("sword", 56), ("house", 69)];
    for (item, cost) in costs {
        let plan = crafter(&book, item, 1).plan(&Stock::new()).unwrap().unwrap();
        assert_eq!((plan.cost, plan.is_unproven), (cost, false), "{item}");
        assert_eq!(cost_of(&book, &plan.actions, &Stock::new(), item, 1), cost);
    }
    let village = crafter(&book, "house", 20).plan(&Stock::new()).unwrap().unwrap();
    assert!(!village.is_unproven);
    assert_eq!(cost_of(&book, &village.actions, &Stock::new(), "house", 20), village.cost);
}

#[test]
fn forced_steps_in_many_orders_need_few_nodes() {
    let step = |name| Operator::<(), _>::new(Action::new(name, "", name));
    let fire = step("fire").needs("clay", 2..).needs("wood", 1..).adds("clay", -2).adds("wood", -1);
    let build = step("build").needs("plank", 4..).needs("brick", 4..).needs("stone", 5..);
    let goap = Goap::new()
        .goal(Goal::new("home", "").wants("house", 1..))
        .operator(step("chop").adds("wood", 1))
        .operator(step("mine").adds("stone", 1))
        .operator(step("dig").adds("clay", 1))
        .operator(step("saw").needs("wood", 2..).adds("wood", -2).adds("plank", 1))
        .operator(fire.adds("brick", 1))
        .operator(build.sets("house", 1));
    let plan = goap.limits(Limits::none().nodes(200)).plan(&()).unwrap().unwrap();
    assert_eq!((plan.cost, plan.is_unproven), (34, false));
}

#[test]
fn at_a_limit_the_best_plan_so_far_is_marked_as_unproven() {
    let book = book();
    let mut unproven = 0;
    for nodes in (20..400).step_by(20) {
        let goap = crafter(&book, "house", 1).limits(Limits::none().nodes(nodes));
        let Ok(Some(plan)) = goap.plan(&Stock::new()) else { continue };
        assert_eq!(cost_of(&book, &plan.actions, &Stock::new(), "house", 1), plan.cost);
        assert!(plan.is_unproven || plan.cost == 69);
        let mut memory = Memory::new();
        let decision = goap.decide(&mut memory, &Stock::new());
        assert_eq!(decision.is_unproven(), plan.is_unproven);
        assert_eq!(decision.to_string().contains("(unproven)"), plan.is_unproven);
        unproven += u32::from(plan.is_unproven);
    }
    assert!(unproven > 2, "{unproven}");
}

#[test]
fn a_search_that_is_spread_over_ticks_is_made_once_for_the_whole_plan() {
    let book = book();
    let goap = crafter(&book, "house", 1).nodes_per_tick(20);
    let (mut stock, mut memory) = (Stock::new(), Memory::new());
    let mut thinking = 0;
    let mut done = Vec::new();
    while !stock.contains_key("house") {
        let decision = goap.decide(&mut memory, &stock);
        match decision.action() {
            Some(&step) => {
                assert!(!decision.is_planning() && !decision.is_unproven());
                stock = book[step].apply(&stock).unwrap();
                done.push(step);
            }
            None => {
                assert_eq!(decision.to_string(), "nothing applies: still planning house");
                assert!(done.is_empty());
                thinking += 1;
            }
        }
    }
    assert!((3..100).contains(&thinking), "{thinking}");
    assert_eq!(cost_of(&book, &done, &Stock::new(), "house", 1), 69);
}

/// Tools, trades, by-products and circles among five items, at costs that often tie.
fn random_book(dice: &mut Dice) -> Vec<Recipe> {
    let mut recipe = |number: u32| {
        let made = number % 5;
        let mut item = || dice.below(5).to_string();
        let (tool, first, second) = (item(), item(), item());
        let mut adds = Stock::new();
        for (item, odds) in [(first, 3), (second, 1)] {
            if number > 0 && dice.below(4) < odds {
                adds.insert(item, [-3, -2, -1, -1, 1][dice.below(5) as usize]);
            }
        }
        adds.insert(made.to_string(), 1 + dice.below(3) as i32);
        let needs = (number > 0 && dice.below(3) == 0).then(|| (tool, 1 + dice.below(2) as i32));
        Recipe::new(format!("step {number}"), 1 + dice.below(3), needs.into_iter().collect(), adds)
    };
    (0..9).map(&mut recipe).collect()
}

#[test]
fn random_recipes_cost_what_dijkstra_finds() {
    const BUDGET: u64 = 16;
    let mut long_plans = 0;
    for seed in 0..250 {
        let mut dice = Dice::new(seed);
        let book = random_book(&mut dice);
        let count = 2 + dice.below(7) as i32;
        let start = Stock::from([(dice.below(4).to_string(), 1)]);
        let steps = |stock: &Stock| {
            Vec::from_iter(
                book.iter().filter_map(|it| Some((it.apply(stock)?, u64::from(it.cost)))),
            )
        };
        let problem = search::from_pairs(steps, |stock| stock.get("4") >= Some(&count));
        let mut dijkstra = search::AStar::new(search::Zero).cutoff(BUDGET + 1);
        let cheapest =
            dijkstra.solve(&problem, start.clone()).unwrap().solution().map(|it| it.cost);

        let Ok(plan) = crafter(&book, "4", count).limits(Limits::none().nodes(2000)).plan(&start)
        else {
            assert_eq!(cheapest, None, "seed {seed}");
            continue;
        };
        assert_eq!(
            plan.as_ref().map(|it| it.cost).filter(|&it| it <= BUDGET),
            cheapest,
            "seed {seed}"
        );
        if let Some(plan) = plan {
            assert_eq!(cost_of(&book, &plan.actions, &start, "4", count), plan.cost, "seed {seed}");
            long_plans += usize::from(plan.actions.len() > 5);
        }
    }
    assert!(long_plans > 50, "{long_plans}");
}

#[test]
fn hunger_a_full_pack_and_walks_still_get_a_plan() {
    let builder = |houses: i32, has_places: bool| {
        let work = |name, place: i32| {
            let step = Operator::<usize, _>::new(Action::new(name, "", name))
                .needs("hunger", ..10)
                .adds("hunger", 1);
            if has_places { step.needs("at", place..=place).needs("load", ..20) } else { step }
        };
        let goap = Goap::new()
            .fact("house", |&houses: &usize| houses)
            .goal(Goal::new("village", "").wants("house", houses..))
            .operator(work("chop", 1).adds("wood", 1).adds("load", 1))
            .operator(work("mine", 2).adds("stone", 1).adds("load", 1))
            .operator(work("saw", 0).needs("wood", 1..).adds("wood", -1).adds("plank", 2))
            .operator(Operator::new(Action::new("eat", "", "eat")).sets("hunger", 0));
        let build = work("build", 0)
            .needs("plank", 8..)
            .needs("stone", 8..)
            .adds("plank", -8)
            .adds("stone", -8);
        let walk = |goap: Goap<_, _>, to| {
            goap.operator(Operator::new(Action::new("walk", "", "walk")).sets("at", to))
        };
        (0..3).fold(goap.operator(build.adds("load", -12).adds("house", 1)), walk)
    };
    let plan = builder(20, false).plan(&0).unwrap().unwrap();
    assert_eq!((plan.cost, plan.is_unproven), (20 * 17 + 33, false));
    assert!(builder(3, true).plan(&0).unwrap().is_some());
    assert!(builder(3, true).decide(&mut Memory::new(), &3).succeeded());
}
