#include "boards/board_document.h"
#include "kit/text.h"
#include "kit/theme.h"

#include <QPdfWriter>
#include <QTextLayout>
#include <qcustomplot.h>

namespace trainyard {
namespace {

constexpr int kPdfMargin = 44;
constexpr int kPdfHeight = 877 - 2 * kPdfMargin;

class PdfDocument : public BoardDocument {
public:
    PdfDocument(QIODevice& file, const QString& title, const QString& subtitle) : m_writer(&file)
    {
        m_writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Landscape, {}});
        m_writer.setResolution(300);
        m_writer.setTitle(title);
        m_painter.begin(&m_writer);
        m_painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic | QCPPainter::pmNoCaching);
        const double scale = m_writer.width() / static_cast<double>(kPageWidth + 2 * kPdfMargin);
        m_painter.scale(scale, scale);
        m_painter.translate(kPdfMargin, kPdfMargin);
        write(title, Theme::font(24, true));
        write(subtitle, Theme::font(Theme::kBodyText), Tone::Muted);
        m_top += kSpacing;
    }

    void addPlot(const QString& /*title*/, bool wide, const Painting& paint) override
    {
        const QSize size = plotSize(wide);
        const bool beside = !wide && m_halfRow;
        m_halfRow = !wide && !beside;
        if (!beside) {
            m_rowTop = take(size.height());
            m_top += kSpacing;
        }
        m_painter.save();
        m_painter.translate(beside ? size.width() + kSpacing : 0, m_rowTop);
        paint(m_painter, size);
        m_painter.restore();
    }

    // A note takes the page's width, so that a long one can run on over the next pages.
    void addNote(const QString& title, const QString& text, bool /*wide*/) override
    {
        writeHeading(title);
        for (const QString& paragraph : text.split('\n'))
            write(paragraph, Theme::font(Theme::kBodyText));
        m_top += kSpacing;
    }

    void addRuns(const QString& title, const std::vector<ChartedRun>& runs) override
    {
        constexpr int kIndent = 22;
        writeHeading(title);
        for (const auto& run : runs) {
            write(QStringLiteral("%1   %2").arg(run.label, qs(run.id)), Theme::font(Theme::kBodyText),
                  Tone::Text, kIndent);
            m_painter.fillRect(0, m_top - 12, 14, 4, Theme::seriesColour(run.colour));
        }
    }

    bool finish() override { return m_painter.end(); }

private:
    // Returns the top of that much room, on a new page if need be.
    int take(int height)
    {
        if (m_top + height > kPdfHeight) {
            m_writer.newPage();
            m_top = 0;
        }
        return std::exchange(m_top, m_top + height);
    }

    // It stays with the first lines after it.
    void writeHeading(const QString& title)
    {
        m_halfRow = false;
        m_top = take(60);
        write(title, Theme::font(Theme::kBodyText + 2, true));
    }

    void write(const QString& text, const QFont& font, Tone tone = Tone::Text, int indent = 0)
    {
        QTextLayout layout(text, font);
        QTextOption option;
        option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        option.setUseDesignMetrics(true);
        layout.setTextOption(option);
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine())
            line.setLineWidth(kPageWidth - indent);
        layout.endLayout();
        m_painter.setPen(Theme::colour(tone));
        for (int line = 0; line < layout.lineCount(); ++line) {
            const int top = take(font.pixelSize() * 3 / 2);
            layout.lineAt(line).draw(&m_painter, QPoint(indent, top));
        }
    }

    QPdfWriter m_writer;
    QCPPainter m_painter;
    int m_top = 0;
    int m_rowTop = 0;
    bool m_halfRow = false; // the last row has room for another plot
};

} // namespace

std::unique_ptr<BoardDocument> BoardDocument::pdf(QIODevice& file, const QString& title,
                                                  const QString& subtitle)
{
    return std::make_unique<PdfDocument>(file, title, subtitle);
}

} // namespace trainyard
