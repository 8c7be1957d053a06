//! A sheet as a PDF, on as many pages as it takes.

mod content;
mod outline_fonts;
mod path;
mod picture;
mod subset_font;
mod text;

use std::io::Write;

use pdf_writer::{Filter, Name, Pdf, Rect, Ref, TextStr};

use self::content::{ContentStream, Resources};
use self::picture::PackedPicture;
use super::zlib::deflated;
use crate::export::error::{ExportError, advance};
use crate::io::progress::Progress;
use crate::map::sheet::{Poster, PrintedPage};

const POINTS_PER_MM: f32 = 72.0 / 25.4;

/// The drawing operators of a page that is `height` points high.
fn page_content(page: &PrintedPage<'_>, height: f32, resources: &mut Resources) -> Vec<u8> {
    let mut stream = ContentStream::new(resources);
    stream.content.transform([POINTS_PER_MM, 0.0, 0.0, -POINTS_PER_MM, 0.0, height]);
    page.trim.shapes().iter().for_each(|shape| stream.draw(shape));
    let ([low, high], shift) = (page.area.map(|corner| corner.as_vec2()), page.shift.as_vec2());
    stream
        .content
        .transform([1.0, 0.0, 0.0, 1.0, shift.x, shift.y])
        .rect(low.x, low.y, high.x - low.x, high.y - low.y)
        .clip_nonzero()
        .end_path();
    page.drawing.within(page.area).for_each(|shape| stream.draw(&shape));
    stream.content.finish().into_vec()
}

pub(crate) fn write(
    out: &mut dyn Write,
    poster: &Poster,
    progress: &Progress,
) -> Result<(), ExportError> {
    let ([width, height], pages) =
        (poster.page_mm.to_array().map(|mm| mm as f32 * POINTS_PER_MM), poster.pages());
    let shapes =
        pages.iter().flat_map(|page| page.trim.shapes().iter().chain(page.drawing.shapes()));
    let mut resources = Resources::with_pictures(shapes);
    let (pictures, mut packed_pictures) = (resources.pictures.clone(), Vec::new());
    let mut packed_pages = vec![Vec::new(); pages.len()];
    // Other threads compress the pictures and each finished page, while this one goes on to the next.
    rayon::in_place_scope(|scope| {
        scope.spawn(|_| {
            packed_pictures.extend(pictures.iter().map(|picture| PackedPicture::new(picture)))
        });
        pages.iter().zip(&mut packed_pages).enumerate().try_for_each(|(number, (page, packed))| {
            // Drawing the sheet was the first nine tenths of the work.
            advance(progress, 9 * pages.len() + number, 10 * pages.len())?;
            let content = page_content(page, height, &mut resources);
            scope.spawn(move |_| *packed = deflated(&content));
            Ok::<(), ExportError>(())
        })
    })?;

    let (mut pdf, mut next, mut page_ids) = (Pdf::new(), Ref::new(1), Vec::new());
    let [catalog, tree, info, shared] = [(); 4].map(|()| next.bump());
    for packed in packed_pages {
        let [id, contents] = [(); 2].map(|()| next.bump());
        pdf.stream(contents, &packed).filter(Filter::FlateDecode);
        pdf.page(id)
            .parent(tree)
            .media_box(Rect::new(0.0, 0.0, width, height))
            .contents(contents)
            .pair(Name(b"Resources"), shared);
        page_ids.push(id);
    }
    let mut objects: Vec<(String, Ref)> = resources
        .symbols
        .clone()
        .into_iter()
        .map(|symbol| {
            let (id, mut stream) = (next.bump(), ContentStream::new(&mut resources));
            stream.draw_symbol(symbol);
            pdf.form_xobject(id, &deflated(&stream.content.finish()))
                .bbox(Rect::new(0.0, 0.0, 100.0, 100.0))
                .filter(Filter::FlateDecode)
                .pair(Name(b"Resources"), shared);
            (format!("s{}", symbol.number()), id)
        })
        .collect();
    for (number, picture) in packed_pictures.iter().enumerate() {
        objects.push((format!("p{number}"), picture.embed(&mut pdf, &mut next)));
    }
    let fonts = resources.fonts.embed(&mut pdf, &mut next);
    let opacities: Vec<(String, Ref)> = resources
        .opacities
        .iter()
        .map(|&alpha| {
            let id = next.bump();
            pdf.ext_graphics(id)
                .non_stroking_alpha(f32::from(alpha) / 255.0)
                .stroking_alpha(f32::from(alpha) / 255.0);
            (format!("o{alpha}"), id)
        })
        .collect();
    let mut lists: pdf_writer::writers::Resources<'_> = pdf.indirect(shared).start();
    lists.fonts().pairs(fonts.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    lists.x_objects().pairs(objects.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    lists.ext_g_states().pairs(opacities.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    drop(lists);
    pdf.pages(tree).count(page_ids.len() as i32).kids(page_ids);
    pdf.catalog(catalog)
        .pages(tree)
        .viewer_preferences()
        .pair(Name(b"PrintScaling"), Name(b"None"));
    pdf.document_info(info).title(TextStr(&poster.title)).creator(TextStr("hexorb"));
    Ok(out.write_all(&pdf.finish())?)
}
