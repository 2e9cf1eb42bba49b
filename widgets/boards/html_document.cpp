#include "boards/board_document.h"
#include "kit/text.h"
#include "kit/theme.h"

#include <QBuffer>
#include <QSvgGenerator>
#include <qcustomplot.h>

namespace trainyard {
namespace {

// The policy allows no script and no request, whatever the file holds.
constexpr auto kHtmlStart = R"(<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%1</title>
<style>
body { max-width: 1152px; margin: 24px auto; padding: 0 12px; font: 14px Inter, sans-serif; color: %3; background: white; }
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr)); gap: 12px; }
.wide { grid-column: 1 / -1; }
figure { margin: 0; }
svg { display: block; width: 100%; height: auto; }
text { font-family: Inter, sans-serif; }
section { border: 1px solid %5; border-radius: 6px; padding: 0 12px; overflow-wrap: anywhere; }
section p { white-space: pre-wrap; }
h2 { font-size: 14px; }
ul { columns: 320px; padding: 0; list-style: none; }
i { display: inline-block; width: 14px; height: 4px; margin: 0 8px 3px 0; }
small { color: %4; }
</style>
</head>
<body>
<h1>%1</h1>
<p><small>%2</small></p>
<main>
)";

class HtmlDocument : public BoardDocument {
public:
    HtmlDocument(QIODevice& file, const QString& title, const QString& subtitle) : m_file(file)
    {
        const auto& colours = Theme::colours();
        write(QString(kHtmlStart)
                  .arg(title.toHtmlEscaped(), subtitle.toHtmlEscaped(), colours.text.name(),
                       colours.muted.name(), colours.border.name()));
    }

    // QSvgGenerator escapes the texts that are drawn.
    void addPlot(const QString& title, bool wide, const Painting& paint) override
    {
        QBuffer buffer;
        QSvgGenerator generator;
        generator.setOutputDevice(&buffer);
        generator.setViewBox(QRect({}, plotSize(wide)));
        generator.setResolution(72);
        QCPPainter painter(&generator);
        painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching);
        paint(painter, plotSize(wide));
        painter.end();
        static const QRegularExpression ownTitle(
            QStringLiteral("<title>[^<]*</title>\\s*<desc>[^<]*</desc>"));
        QString picture = QString::fromUtf8(buffer.data());
        picture.remove(0, picture.indexOf("<svg")).remove(ownTitle);
        write(QStringLiteral("<figure%1 aria-label=\"%2\">%3</figure>\n")
                  .arg(classOf(wide), title.toHtmlEscaped(), picture));
    }

    void addNote(const QString& title, const QString& text, bool wide) override
    {
        write(QStringLiteral("<section%1><h2>%2</h2><p>%3</p></section>\n")
                  .arg(classOf(wide), title.toHtmlEscaped(), text.toHtmlEscaped()));
    }

    void addRuns(const QString& title, const std::vector<ChartedRun>& runs) override
    {
        write(QStringLiteral("<section%1><h2>%2</h2><ul>\n").arg(classOf(true), title.toHtmlEscaped()));
        for (const auto& run : runs)
            write(QStringLiteral("<li><i style=\"background: %1\"></i>%2 <small>%3</small></li>\n")
                      .arg(Theme::seriesColour(run.colour).name(), run.label.toHtmlEscaped(),
                           qs(run.id).toHtmlEscaped()));
        write(QStringLiteral("</ul></section>\n"));
    }

    bool finish() override { return m_file.write("</main>\n</body>\n</html>\n") > 0; }

private:
    static QString classOf(bool wide) { return wide ? QStringLiteral(" class=\"wide\"") : QString(); }
    void write(const QString& text) { m_file.write(text.toUtf8()); }

    QIODevice& m_file;
};

} // namespace

std::unique_ptr<BoardDocument> BoardDocument::html(QIODevice& file, const QString& title,
                                                   const QString& subtitle)
{
    return std::make_unique<HtmlDocument>(file, title, subtitle);
}

} // namespace trainyard
