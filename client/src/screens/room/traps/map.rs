//! The whole course at a glance. Pressing it takes the close view there.

use std::cell::Cell;
use std::rc::Rc;

use flagrush_shared::traps::{Placed, TrapCourse};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, PointerEvent};

use super::pointer::CoursePointer;
use crate::draw::{BuilderMark, pictures};
use crate::ui::{self, El, Live, el};

pub struct CourseMap {
    node: HtmlElement,
    columns: usize,
    /// By the number of marks.
    picture: Live<usize>,
    site: Live<Placed>,
    /// The close view's left edge and width, in tenths of a column.
    view_shown: Cell<[i32; 2]>,
}

impl CourseMap {
    pub fn new(columns: usize) -> Self {
        Self {
            node: el("div", "trap-map")
                .style("--columns", &columns.to_string())
                .node(),
            columns,
            picture: Live::default(),
            site: Live::default(),
            view_shown: Cell::default(),
        }
    }

    pub fn el(&self, pointer: &Rc<CoursePointer>) -> El {
        let (pointer, node, columns) = (pointer.clone(), self.node.clone(), self.columns as f64);
        let jump = move |event: &Event| {
            let event: &PointerEvent = event.unchecked_ref();
            if event.buttons() == 1 {
                let _ = node.set_pointer_capture(event.pointer_id());
                pointer.jump_to(
                    columns * f64::from(event.offset_x()) / f64::from(node.client_width()),
                );
            }
        };
        El::wrap(&self.node)
            .attr("role", "img")
            .label("Map")
            .children(vec![self.picture.el(), self.site.el()])
            .on("pointerdown", jump.clone())
            .on("pointermove", jump)
    }

    pub fn show(
        &self,
        course: &TrapCourse,
        marks: &[BuilderMark],
        site: Option<Placed>,
        view: std::ops::Range<f64>,
    ) {
        self.picture.show(marks.len(), |_| {
            let dots = marks
                .iter()
                .map(|mark| dot(mark.placed).style("background", mark.colour));
            let picture = ui::picture(pictures::minimap(course.area()), "");
            el("div", "slot").child(picture).children(dots.collect())
        });
        self.site.show_some(site, |&site| dot(site).class("aimed"));
        let tenths = [view.start, view.end - view.start].map(|columns| (columns * 10.0) as i32);
        if self.view_shown.replace(tenths) != tenths {
            for (name, tenths) in ["--view-left", "--view-width"].into_iter().zip(tenths) {
                let _ = self.node.style().set_property(name, &tenths.to_string());
            }
        }
    }
}

fn dot(placed: Placed) -> El {
    el("i", "")
        .style("--column", &placed.column.to_string())
        .style("--row", &placed.row.to_string())
        .style("--width", &placed.piece.width().to_string())
        .style("--height", &placed.piece.height().to_string())
}
