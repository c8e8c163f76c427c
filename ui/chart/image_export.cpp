#include "ui/chart/image_export.h"

#include "core/sources/folder_tree.h"
#include "core/sources/saving.h"
#include "core/support/text.h"
#include "ui/chart/web_page.h"

#include <QBuffer>
#include <QIODevice>
#include <QPageSize>
#include <QPaintDevice>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace sweepscope {
namespace {

constexpr int pixelsPerInch = 96;
constexpr const char* svgDescription = "Pareto fronts drawn by Sweepscope";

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
    svg.setDescription(svgDescription);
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
    } else if (auto image = toImage(figure)) {
        return pngOf(std::move(*image));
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

QByteArray pngOf(QImage image)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    image.setText("Software", "Sweepscope");
    image.save(&buffer, "PNG");
    return buffer.data();
}

Result<std::string> bytesOf(const Figure& figure, const std::string& name)
{
    const auto format = imageFormatOf(name);
    const auto bytes =
        format ? encode(figure, *format) : failure(std::string("the name must end in .png, .svg or .pdf"));
    return bytes ? Result<std::string>(bytes->toStdString()) : failure(Problem{name, {}, bytes.error()});
}

bool isSomeoneElsesFile(const std::string& path)
{
    // Each format names its maker near its start; PDF does so in UTF-16.
    std::string start = readBytes(path, path, 4096).value_or("");
    std::erase(start, '\0');
    return !start.empty() && !contains(start, "SoftwareSweepscope") && !contains(start, svgDescription) &&
           !contains(start, webPageMark) && !contains(start, "/Creator (\xFE\xFFSweepscope)");
}

Result<void> saveFigure(const Figure& figure, const std::string& path)
{
    return bytesOf(figure, path).and_then([&path](const std::string& bytes) { return saveFile(path, bytes); });
}

} // namespace sweepscope
