#include "ui/chart/image_export.h"

#include "core/sources/saving.h"

#include "core/base/text.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

#include <QSvgGenerator>

namespace sweepscope {
namespace {

constexpr int pixelsPerInch = 96;

void paintOn(QPaintDevice& device, const Figure& figure)
{
    QPainter painter(&device);
    figure.paint(painter);
}

void writeSvg(const Figure& figure, QIODevice& out)
{
    QSvgGenerator svg;
    svg.setOutputDevice(&out);
    svg.setResolution(pixelsPerInch);
    svg.setSize(figure.size());
    svg.setViewBox(QRect({}, figure.size()));
    // Qt 6.4 writes the title as it stands and later versions escape it, so it gets no markup characters.
    svg.setTitle(figure.title().remove('<').remove('>').remove('&'));
    svg.setDescription("Pareto fronts drawn by Sweepscope");
    paintOn(svg, figure);
}

void writePdf(const Figure& figure, QIODevice& out)
{
    QPdfWriter pdf(&out);
    pdf.setResolution(pixelsPerInch);
    pdf.setPageSize(QPageSize(QSizeF(figure.size()) * 72 / pixelsPerInch, QPageSize::Point, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    pdf.setTitle(figure.title());
    pdf.setCreator("Sweepscope");
    paintOn(pdf, figure);
}

Outcome<QByteArray> encode(const Figure& figure, ImageFormat format)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (format == ImageFormat::Pdf) {
        writePdf(figure, buffer);
    } else if (format == ImageFormat::Svg) {
        writeSvg(figure, buffer);
        // The font is named, not embedded, and a viewer without it would fall back to a serif.
        const QByteArray family = "font-family=\"" + chartFont(1).family().toUtf8();
        return QByteArray(buffer.data()).replace(family + '"', family + ", Helvetica, Arial, sans-serif\"");
    } else if (const auto image = toImage(figure)) {
        image->save(&buffer, "PNG");
    } else {
        return failure(image.error());
    }
    return buffer.data();
}

} // namespace

std::optional<ImageFormat> imageFormatOf(std::string_view path)
{
    for (const auto& [ending, format] : {std::pair(".png", ImageFormat::Png), std::pair(".svg", ImageFormat::Svg),
                                         std::pair(".pdf", ImageFormat::Pdf)}) {
        if (lowercase(path).ends_with(ending)) {
            return format;
        }
    }
    return std::nullopt;
}

Outcome<QImage> toImage(const Figure& figure)
{
    constexpr int scale = 2;
    constexpr int tallestThatQtPaints = 32767;
    const QSize size = figure.size() * scale;
    QImage image = size.height() <= tallestThatQtPaints ? QImage(size, QImage::Format_RGB32) : QImage();
    if (image.isNull()) {
        return failure(std::string("too many panels for one bitmap; filter the points, or save as SVG or PDF"));
    }
    image.setDevicePixelRatio(scale);
    paintOn(image, figure);
    return image;
}

Result<void> saveFigure(const Figure& figure, const std::string& path)
{
    const auto format = imageFormatOf(path);
    if (!format) {
        return failure(Problem{path, {}, "the name must end in .png, .svg or .pdf"});
    }
    const auto bytes = encode(figure, *format);
    if (!bytes) {
        return failure(Problem{path, {}, bytes.error()});
    }
    return saveFile(path, bytes->toStdString());
}

} // namespace sweepscope
