//! The game's skin, applied to egui: frames, inks and lettering.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontId, Mesh, Rangef, Rect, Shape, Stroke, Style, TextStyle,
    load::SizedTexture, pos2, style::ScrollStyle, vec2,
};
use muster_formats::text;
use muster_view::art::Rgb;
use muster_view::look::{Look, beside, decoded};
use muster_view::skin::{Dock, Part, Pointer, Skin, Surface};

use crate::{fonts, pictures::Pictures};

const WELL: Color32 = Color32::from_rgb(22, 16, 12);

pub struct Theme {
    pub text: Color32,
    pub heading: Color32,
    pub faint: Color32,
    pub warning: Color32,
    pub parchment: Color32,
    pub pictures: Pictures,
    skin: Skin,
}

pub fn rgb([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

impl Theme {
    /// Also sets the context's style and fonts, which take effect in its next pass.
    pub fn new(ctx: &Context, look: &Arc<Look>, manifest: &str) -> Result<Self, String> {
        let skin: Skin = decoded(&look.assets, manifest, text::parse_ron)?;
        let font = || decoded(&look.assets, &beside(manifest, &skin.font), fonts::decode);
        ctx.set_fonts(fonts::stack((!skin.font.is_empty()).then(font).transpose()?));
        let theme = Self {
            text: rgb(skin.inks.text),
            heading: rgb(skin.inks.heading),
            faint: rgb(skin.inks.faint),
            warning: rgb(skin.inks.warning),
            parchment: rgb(skin.inks.parchment),
            pictures: Pictures::new(ctx, look.clone()),
            skin,
        };
        ctx.set_theme(egui::Theme::Dark);
        ctx.global_style_mut(|style| theme.restyle(style));
        // Those keys are the player's to bind, and `ui_scale` is what scales.
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        Ok(theme)
    }

    /// The font of headings and buttons.
    pub fn lettering(size: f32) -> FontId {
        FontId::proportional(size)
    }

    pub fn team_colour(&self, colour: u8) -> Color32 {
        let team = self.pictures.look.art.team_colours.get(usize::from(colour));
        team.map_or(self.faint, |team| rgb(team.pure()))
    }

    pub fn logo(&self) -> Option<SizedTexture> {
        self.skin_picture(Some(&self.skin.logo).filter(|file| !file.is_empty())?)
    }

    /// The picture of a part of the HUD, and the share of it that the contents take.
    pub fn plate(&self, part: Part) -> Option<(SizedTexture, Rect)> {
        let plate = self.skin.plates.get(&part)?;
        let (picture, (x, y, width, height)) = (self.skin_picture(&plate.file)?, plate.inside);
        let corner = pos2(f32::from(x) / picture.size.x, f32::from(y) / picture.size.y);
        Some((
            picture,
            Rect::from_min_size(corner, vec2(width.into(), height.into()) / picture.size),
        ))
    }

    pub fn dock(&self) -> Option<(&Dock, SizedTexture)> {
        let dock = self.skin.dock.as_ref()?;
        Some((dock, self.skin_picture(&dock.file)?))
    }

    /// A pointer's picture, and the pixel of it that does the pointing.
    pub fn cursor(&self, pointer: Pointer) -> Option<(SizedTexture, (u16, u16))> {
        let cursor = self.skin.cursors.get(&pointer)?;
        Some((self.skin_picture(&cursor.file)?, cursor.hotspot))
    }

    /// How far from a frame's edge its contents start.
    pub fn padding(&self, surface: Surface) -> f32 {
        self.skin.frames.get(&surface).map_or(0.0, |frame| frame.padding.into())
    }

    /// A frame that fills `rect`, its sides and middle repeated.
    pub fn frame(&self, surface: Surface, rect: Rect) -> Shape {
        let Some(frame) = self.skin.frames.get(&surface) else { return Shape::Noop };
        let Some(picture) = self.skin_picture(&frame.file) else { return Shape::Noop };
        let rect = Rect::from_min_max(rect.min.round(), rect.max.round());
        let corner = f32::from(frame.corner);
        let mut mesh = Mesh::with_texture(picture.id);
        for (y, v) in slices(rect.y_range(), picture.size.y, corner) {
            for (x, u) in slices(rect.x_range(), picture.size.x, corner) {
                let [place, source] = [(x, y), (u, v)].map(|(x, y)| Rect::from_x_y_ranges(x, y));
                mesh.add_rect_with_uv(place, source, Color32::WHITE);
            }
        }
        mesh.into()
    }

    pub(crate) fn skin_picture(&self, file: &str) -> Option<SizedTexture> {
        self.pictures.file(&beside(Skin::PATH, file))
    }

    fn restyle(&self, style: &mut Style) {
        for (text, font) in [
            (TextStyle::Small, FontId::proportional(13.0)),
            (TextStyle::Body, FontId::proportional(16.0)),
            (TextStyle::Button, FontId::proportional(16.0)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
            (TextStyle::Heading, Self::lettering(20.0)),
        ] {
            style.text_styles.insert(text, font);
        }
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.25;
        style.interaction.show_tooltips_only_when_still = false;
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.icon_width = 18.0;
        style.spacing.icon_width_inner = 11.0;
        style.spacing.combo_height = 320.0;
        style.spacing.scroll = ScrollStyle { bar_width: 8.0, ..ScrollStyle::solid() };

        let tarnished = |share| WELL.lerp_to_gamma(self.heading, share);
        let visuals = &mut style.visuals;
        visuals.weak_text_color = Some(self.faint);
        visuals.warn_fg_color = self.heading;
        visuals.error_fg_color = self.warning;
        visuals.extreme_bg_color = Color32::from_black_alpha(190);
        visuals.faint_bg_color = Color32::from_white_alpha(5);
        visuals.window_fill = WELL;
        visuals.window_stroke = Stroke::new(1.0, tarnished(0.55));
        visuals.menu_corner_radius = CornerRadius::same(2);
        visuals.selection.bg_fill = tarnished(0.38);
        visuals.selection.stroke = Stroke::new(1.0, self.heading);
        visuals.text_cursor.stroke.color = self.heading;
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        for (widget, fill, rim, ink) in [
            (&mut widgets.noninteractive, 0.0, 0.25, self.text),
            (&mut widgets.inactive, 0.03, 0.4, self.text),
            (&mut widgets.hovered, 0.14, 0.8, self.heading),
            (&mut widgets.open, 0.1, 0.8, self.heading),
            (&mut widgets.active, 0.25, 1.0, self.heading),
        ] {
            widget.weak_bg_fill = tarnished(fill);
            widget.bg_fill = tarnished(fill + 0.17);
            widget.bg_stroke = Stroke::new(1.0, tarnished(rim));
            widget.fg_stroke = Stroke::new(1.6, ink);
            widget.corner_radius = CornerRadius::same(2);
            widget.expansion = 0.0;
        }
    }
}

/// Cuts `span` into a corner, repeats of the middle and a corner, each with its share of a picture
/// that is `side` pixels long.
fn slices(span: Rangef, side: f32, corner: f32) -> Vec<(Rangef, Rangef)> {
    let middle = (side - 2.0 * corner).max(1.0);
    let rim = corner.min(span.span() / 2.0);
    let piece = |at: f32, length: f32, from: f32| {
        (Rangef::new(at, at + length), Rangef::new(from / side, (from + length) / side))
    };
    let (start, end) = (span.min + rim, span.max - rim);
    let repeats = (0..((end - start) / middle).ceil() as usize).map(|n| start + n as f32 * middle);
    let middles = repeats.map(|at| piece(at, middle.min(end - at), corner));
    [piece(span.min, rim, 0.0), piece(end, rim, side - rim)].into_iter().chain(middles).collect()
}
