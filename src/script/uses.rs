//! What a script's functions may read or do beyond the board. Every doubt is settled towards "may".

use rhai::{AST, ASTNode, Expr};

use super::tree;
use crate::engine::HookUses;

pub(super) fn find<'a>(scripts: impl IntoIterator<Item = &'a AST>) -> HookUses {
    let mut uses = HookUses::default();
    for ast in scripts {
        tree::visit(ast, |node, _| match (node, tree::call(node)) {
            // A pointer whose name is put together as the script runs could be to anything.
            (_, Some(call)) if call.makes_pointer() => match call.first_text() {
                Some(name) => note(&mut uses, name),
                None => uses = HookUses { counters: true, moves: true, ticks: true, wins: true, free_moves: true },
            },
            // `counter("x", 0)` is the declaration, and `counter(g, "x")` the query.
            (_, Some(call)) if !call.is_method && call.first_text().is_some() => {}
            (_, Some(call)) => note(&mut uses, &call.of.name),
            (ASTNode::Expr(Expr::Property(names, _)), _) => note(&mut uses, &names.2),
            _ => {}
        });
    }
    uses
}

fn note(uses: &mut HookUses, name: &str) {
    match name {
        "counter" => uses.counters = true,
        "moves" => uses.moves = true,
        "ticks" => uses.ticks = true,
        "win" => uses.wins = true,
        "free_move" => uses.free_moves = true,
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use rhai::{Engine, OptimizationLevel};

    fn reads_counters(code: &str) -> bool {
        let mut engine = Engine::new_raw();
        engine.set_optimization_level(OptimizationLevel::None).set_max_expr_depths(0, 0);
        super::find([&engine.compile(format!("fn hook(g) {{ {code}\n}}")).unwrap()]).counters
    }

    #[test]
    fn a_query_is_seen_however_it_is_written() {
        let uses = [
            r#"g.counter("a")"#,
            r#"g. /* why */ counter("a").abs()"#,
            r#"counter(g, "a")"#,
            r#"g.set_counter("b", g.counter("a"))"#,
            r#"g.cells().filter(|at| at.x > g.counter("a")).len()"#,
            r#"g.cells()[g.counter("a")].x"#,
            r#"switch 1 { 0 if g.counter("a") > 1 => 1, _ => 2 }"#,
            r#"switch 1 { 0..5 => g.counter("a") }"#,
            r#"`${#{ a: [g.counter("a")] }}`"#,
            r#"g.call(Fn("counter"), "a")"#,
            r#"g.call(Fn("coun" + "ter"), "a")"#,
        ];
        uses.into_iter().for_each(|code| assert!(reads_counters(code), "{code}"));
        let others = [r#"counter("a", 0);"#, r#"g.set_counter("a", 1)"#, r#"// g.counter("a")"#, "g.counters"];
        others.into_iter().for_each(|code| assert!(!reads_counters(code), "{code}"));
    }
}
