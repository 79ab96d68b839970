//! Draws time against size, on logarithmic axes.

use std::error::Error;
use std::path::Path;

use plotters::prelude::*;

/// One shape's times, as (size, milliseconds).
pub struct Curves {
    pub name: &'static str,
    pub stock: Vec<(f64, f64)>,
    pub ours: Vec<(f64, f64)>,
}

/// Told apart by readers who are colour-blind, too.
const COLOURS: [RGBColor; 4] =
    [RGBColor(0, 114, 178), RGBColor(213, 94, 0), RGBColor(0, 158, 115), RGBColor(204, 121, 167)];

pub fn draw(shapes: &[Curves], to: &Path) -> Result<(), Box<dyn Error>> {
    let canvas = SVGBackend::new(to, (760, 480)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&canvas)
        .caption("mem2reg (dashed) and mem2reg-rs (solid)", ("sans-serif", 22))
        .margin(20)
        .x_label_area_size(45)
        .y_label_area_size(65)
        .build_cartesian_2d((250.0..120_000.0).log_scale(), (0.1..100_000.0).log_scale())?;
    (chart.configure_mesh())
        .max_light_lines(0)
        .label_style(("sans-serif", 16))
        .x_label_formatter(&|size| format!("{size:.0}"))
        .y_label_formatter(&|ms| if *ms < 1.0 { format!("{ms:.1}") } else { format!("{ms:.0}") })
        .x_desc("size n")
        .y_desc("milliseconds")
        .draw()?;

    for (shape, colour) in shapes.iter().zip(COLOURS) {
        let pen = colour.stroke_width(2);
        chart.draw_series(DashedLineSeries::new(shape.stock.iter().copied(), 7, 5, pen))?;
        (chart.draw_series(LineSeries::new(shape.ours.iter().copied(), pen))?)
            .label(shape.name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], pen));
    }
    (chart.configure_series_labels())
        .position(SeriesLabelPosition::UpperLeft)
        .label_font(("sans-serif", 16))
        .background_style(WHITE)
        .draw()?;
    Ok(canvas.present()?)
}
