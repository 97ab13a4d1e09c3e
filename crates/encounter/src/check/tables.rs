//! Reads `tables`: lists of numbers, or lists of such lists.

use crate::code::LookupTable;
use crate::scenario::{Checked, Owner, Scenario, Written};
use rpg_core::scenario::{Key, ScenarioError, suggestion};
use std::sync::Arc;

pub(super) fn tables(scenario: &Scenario) -> Checked<Vec<Arc<LookupTable>>> {
    let scales = Owner::table("scale");
    if let Some(name) = scenario.scale.keys().find(|name| !scenario.tables.contains_key(*name)) {
        return Err(
            scales.refuse(name, format!("is not in `tables`{}", suggestion(name, scenario.tables.keys())))
        );
    }
    let table = |(name, written): (&String, &Written)| {
        let firsts = std::iter::successors(Some(written), |list| list.entries().first());
        let shape: Vec<_> =
            firsts.map(|list| list.entries().len() as u32).take_while(|&length| length > 0).collect();
        let (key, mut numbers) = (Owner::table("tables").key(name), Vec::new());
        if shape.is_empty() {
            return Err(ScenarioError::new(key, "must be a list of numbers, such as [10, 12, 15]"));
        }
        flatten(written, &shape, &key, &mut numbers)?;
        let scale = scenario.scale.get(name).map_or(Ok(1.0), |scale| scales.setting(name, scale).factor())?;
        numbers.iter_mut().for_each(|number| *number = crate::arithmetic::finite(*number * scale));
        Ok(Arc::new(LookupTable { name: name.clone(), shape, numbers }))
    };
    scenario.tables.iter().map(table).collect()
}

fn flatten(written: &Written, shape: &[u32], key: &Key, numbers: &mut Vec<f64>) -> Checked<()> {
    let refuse = |problem: String| Err(ScenarioError::new(key.clone(), problem));
    match (shape.split_first(), written.number()) {
        (None, Some(number)) => numbers.push(number),
        (None, None) => return refuse("must be a number".into()),
        (Some((&length, _)), _) if written.entries().len() != length as usize => {
            return refuse(format!("must be a list of {length}, as the first row is"));
        }
        (Some((_, inner)), _) => {
            for (index, entry) in written.entries().iter().enumerate() {
                flatten(entry, inner, &key.clone().entry(index), numbers)?;
            }
        }
    }
    Ok(())
}
