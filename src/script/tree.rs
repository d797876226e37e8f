//! Looking through a script's syntax tree.

use rhai::{AST, ASTNode, Expr, FnCallExpr, Position, Stmt};

/// Calls `visit` with every node, and the path above it.
pub(super) fn visit(ast: &AST, mut visit: impl FnMut(&ASTNode<'_>, &[ASTNode<'_>])) {
    ast.walk(&mut |path| {
        meet(path, &mut |path| {
            path.split_last().inspect(|(node, above)| visit(node, above));
            true
        })
    });
}

/// Whether `test` holds for a node and all below it.
pub(super) fn all(node: ASTNode<'_>, test: &mut dyn FnMut(&ASTNode<'_>) -> bool) -> bool {
    let on_node = &mut |path: &[ASTNode<'_>]| meet(path, &mut |path| path.last().is_none_or(&mut *test));
    match node {
        ASTNode::Stmt(statement) => statement.walk(&mut Vec::new(), on_node),
        ASTNode::Expr(expression) => expression.walk(&mut Vec::new(), on_node),
        _ => true,
    }
}

/// One step of a walk, with the value of a `break`, which Rhai's own walk skips.
fn meet(path: &[ASTNode<'_>], on_node: &mut dyn FnMut(&[ASTNode<'_>]) -> bool) -> bool {
    on_node(path)
        && match path.last() {
            Some(ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))) => {
                value.walk(&mut path.to_vec(), &mut |path| meet(path, on_node))
            }
            _ => true,
        }
}

pub(super) struct Call<'a> {
    pub of: &'a FnCallExpr,
    pub is_method: bool,
    pub position: Position,
}

impl<'a> Call<'a> {
    pub fn makes_pointer(&self) -> bool {
        self.of.name == "Fn"
    }

    /// The first argument, if it is a text written out in full.
    pub fn first_text(&self) -> Option<&'a str> {
        match self.of.args.first() {
            Some(Expr::StringConstant(text, _)) => Some(text),
            _ => None,
        }
    }
}

pub(super) fn call<'a>(node: &ASTNode<'a>) -> Option<Call<'a>> {
    match *node {
        ASTNode::Expr(Expr::FnCall(of, position)) | ASTNode::Stmt(Stmt::FnCall(of, position)) => {
            Some(Call { of, is_method: false, position: *position })
        }
        ASTNode::Expr(Expr::MethodCall(of, position)) => Some(Call { of, is_method: true, position: *position }),
        _ => None,
    }
}

/// The name of a variable that is not in a module.
pub(super) fn variable<'a>(node: &ASTNode<'a>) -> Option<&'a str> {
    match *node {
        ASTNode::Expr(Expr::Variable(about, ..)) if about.2.is_empty() => Some(&about.1),
        _ => None,
    }
}

/// The variable that a method or a property directly follows. Rhai keeps `a.b.c` as `a.(b.c)`.
pub(super) fn receiver<'a>(node: &ASTNode<'a>, above: &[ASTNode<'a>]) -> Option<&'a str> {
    let (ASTNode::Expr(own), [rest @ .., ASTNode::Expr(parent)]) = (*node, above) else { return None };
    match parent {
        Expr::Dot(link, ..) if std::ptr::eq(&link.rhs, own) => variable(&ASTNode::Expr(&link.lhs)),
        Expr::Dot(link, ..) | Expr::Index(link, ..) if std::ptr::eq(&link.lhs, own) => {
            receiver(&ASTNode::Expr(parent), rest)
        }
        _ => None,
    }
}

/// A loop that reads no variable, and so is the likely place of a runaway that left no position.
pub(super) fn idle_loop(ast: &AST) -> Option<Position> {
    let mut idle = Vec::new();
    visit(ast, |node, _| {
        if let ASTNode::Stmt(statement @ (Stmt::While(..) | Stmt::Do(..) | Stmt::For(..))) = node
            && all(*node, &mut |inner| variable(inner).is_none())
        {
            idle.push((matches!(statement, Stmt::For(..)), statement.position()));
        }
    });
    idle.into_iter().min().map(|(_, position)| position)
}

/// A method that is given a closure which captures the variable that the method follows.
pub(super) fn captured_receiver(ast: &AST) -> Option<Position> {
    let mut found = None;
    visit(ast, |node, above| {
        if let (ASTNode::Stmt(Stmt::Share(captured)), [further @ .., method, _closure]) = (node, above)
            && receiver(method, further).is_some_and(|name| captured.iter().any(|(variable, _)| variable.name == name))
        {
            found = found.or(Some(method.position()));
        }
    });
    found
}
