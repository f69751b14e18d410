//! What a script's source calls and names. It says which scripts can affect what, and never what they do.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{AST, ASTNode, Expr, FnCallExpr, Stmt};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Argument {
    Text(String),
    /// A list, with the texts that are written out in it.
    List(Vec<String>),
    Variable(String),
    Other,
}

#[derive(Clone, Debug)]
pub(crate) struct CallSite {
    pub(crate) name: String,
    pub(crate) line: Option<usize>,
    pub(crate) arguments: Vec<Argument>,
}

#[derive(Default)]
pub(crate) struct Analysis {
    /// All but those of operators.
    pub(crate) calls: Vec<CallSite>,
    pub(crate) literals: BTreeSet<String>,
    /// The names of its top level, in order.
    pub(super) declarations: Vec<String>,
    /// The variables that begin as a list.
    pub(super) lists: BTreeSet<String>,
    /// Where each of its functions begins.
    pub(crate) lines: BTreeMap<String, usize>,
}

fn argument(expression: &Expr) -> Argument {
    let text = |it: &Expr| if let Expr::StringConstant(text, _) = it { Some(text.to_string()) } else { None };
    match expression {
        Expr::Array(items, _) => Argument::List(items.iter().filter_map(text).collect()),
        Expr::Variable(variable, ..) => Argument::Variable(variable.1.to_string()),
        other => text(other).map_or(Argument::Other, Argument::Text),
    }
}

impl Analysis {
    pub(super) fn of(ast: &AST) -> Self {
        let mut analysis = Self::default();
        ast.walk(&mut |path| {
            analysis.note(path);
            true
        });
        for function in ast.iter_fn_def() {
            analysis.lines.insert(function.name.to_string(), function.body.start_position().line().unwrap_or(1));
        }
        analysis
    }

    fn note(&mut self, path: &[ASTNode]) {
        let mut call = |call: &FnCallExpr, line: Option<usize>, subject: Option<Argument>| {
            let arguments = subject.into_iter().chain(call.args.iter().map(argument)).collect();
            self.calls.extend(call.op_token.is_none().then(|| CallSite {
                name: call.name.to_string(),
                line,
                arguments,
            }));
        };
        match path {
            [.., ASTNode::Stmt(Stmt::FnCall(it, at)) | ASTNode::Expr(Expr::FnCall(it, at))] => {
                call(it, at.line(), None)
            }
            [.., parent, ASTNode::Expr(method @ Expr::MethodCall(it, at))] => {
                let subject = match parent {
                    ASTNode::Expr(Expr::Dot(dot, ..)) if std::ptr::eq(&dot.rhs, *method) => argument(&dot.lhs),
                    _ => Argument::Other,
                };
                call(it, at.line(), Some(subject));
            }
            [.., ASTNode::Expr(Expr::StringConstant(text, _))] => _ = self.literals.insert(text.to_string()),
            [outer @ .., ASTNode::Stmt(Stmt::Var(variable, ..))] => {
                let name = variable.0.name.to_string();
                self.lists.extend(matches!(variable.1, Expr::Array(..)).then(|| name.clone()));
                self.declarations.extend(outer.is_empty().then_some(name));
            }
            _ => {}
        }
    }
}
