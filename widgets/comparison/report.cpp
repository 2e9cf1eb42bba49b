#include "comparison/report.h"

#include "client/engine_client.h"
#include "comparison/cards/cards.h"
#include "comparison/figures/table_figure.h"
#include "contract/conventions.h"

#include <QDateTime>
#include <QPdfWriter>
#include <QSaveFile>
#include <qcustomplot.h>

namespace trainyard {
namespace {

// A landscape A4 page, in pixels like the window's, so that the cards are laid out as they are there.
constexpr QSize kPage(1240, 877);
constexpr int kMargin = 44;
constexpr int kWidth = kPage.width() - 2 * kMargin;
constexpr int kPageBottom = kPage.height() - 52;
constexpr int kSectionHeadingHeight = 36;

class Pages {
    Q_DECLARE_TR_FUNCTIONS(trainyard::Report)

public:
    Pages(QIODevice& file, const QString& title) : m_writer(&file), m_title(title)
    {
        m_writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Landscape, {}});
        m_writer.setResolution(300);
        m_writer.setTitle(title);
        m_writer.setCreator("Trainyard " + qs(productVersion()));
        m_painter.begin(&m_writer);
        m_painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
        const double scale = m_writer.width() / static_cast<double>(kPage.width());
        m_painter.scale(scale, scale);
        paintFoot();
    }

    void addTitle(const QString& subtitle)
    {
        drawLine(m_painter, QRect(kMargin, m_top, kWidth, 32), m_title, {.pixels = 24, .bold = true});
        drawLine(m_painter, QRect(kMargin, m_top + 32, kWidth, 22), subtitle, {.tone = Tone::Muted});
        m_top += 68;
    }

    // The heading stays with the first row.
    void addSection(QString heading, const CardRows& rows)
    {
        for (const auto& row : rows) {
            for (const auto& piece : piecesOf(row))
                addRow(std::exchange(heading, {}), piece);
        }
    }

    bool finish() { return m_painter.end(); }

private:
    static std::vector<int> widthsOf(const CardRow& row)
    {
        int shares = 0;
        for (const auto& card : row)
            shares += card.stretch;
        std::vector<int> widths;
        for (const auto& card : row)
            widths.push_back((kWidth - kCardGap * static_cast<int>(row.size() - 1)) * card.stretch / shares);
        return widths;
    }

    // A table that is longer than a page is cut.
    static CardRows piecesOf(const CardRow& row)
    {
        constexpr int kRoom = kPageBottom - kMargin - kSectionHeadingHeight;
        if (row.size() != 1 || !row[0].figure || row[0].heightFor(kWidth) <= kRoom)
            return row.empty() ? CardRows() : CardRows{row};
        CardRows pieces;
        const Card& card = row[0];
        for (const auto& figure : card.figure->pieces(card.figureArea({kWidth, kRoom}).height()))
            pieces.push_back({{pieces.empty() ? card.title : tr("%1, continued").arg(card.title),
                               pieces.empty() ? card.note : QString(), figure}});
        return pieces.empty() ? CardRows{row} : pieces;
    }

    void addRow(const QString& heading, const CardRow& row)
    {
        const std::vector<int> widths = widthsOf(row);
        int height = 0;
        for (std::size_t card = 0; card < row.size(); ++card)
            height = std::max(height, row[card].heightFor(widths[card]));
        const int above = heading.isEmpty() ? 0 : kSectionHeadingHeight;
        if (m_top > kMargin && m_top + above + height > kPageBottom) {
            m_writer.newPage();
            m_top = kMargin;
            ++m_number;
            paintFoot();
        }
        drawLine(m_painter, QRect(kMargin, m_top, kWidth, above - 4), heading,
                 {.pixels = Theme::kTitleText, .bold = true});
        m_top += above;

        // What cannot be cut is shrunk.
        const double scale = std::min(1.0, (kPageBottom - m_top) / static_cast<double>(height));
        m_painter.save();
        m_painter.translate(kMargin, m_top);
        m_painter.scale(scale, scale);
        for (std::size_t card = 0; card < row.size(); ++card) {
            row[card].paintFrame(m_painter, {widths[card], height});
            row[card].paintFigure(m_painter, {widths[card], height});
            m_painter.translate(widths[card] + kCardGap, 0);
        }
        m_painter.restore();
        m_top += height + kCardGap;
    }

    void paintFoot()
    {
        const QRect foot(kMargin, kPageBottom + 12, kWidth, 20);
        drawLine(m_painter, foot.adjusted(0, 0, -60, 0), m_title, kSmallInk);
        drawLine(m_painter, foot, QString::number(m_number), kSmallInk, Qt::AlignRight);
    }

    QPdfWriter m_writer;
    QCPPainter m_painter;
    QString m_title;
    int m_top = kMargin;
    int m_number = 1;
};

Card identities(const Comparison& comparison)
{
    std::vector<TableFigure::Row> rows;
    rows.reserve(comparison.count());
    for (std::size_t index = 0; index < comparison.count(); ++index)
        rows.push_back({{{.text = comparison.reference(index), .series = static_cast<int>(index)},
                         {qs(comparison.version(index).identity.digest)}}});
    rows.push_back({{{Cards::tr("The rows")}, {qs(comparison->table)}}});
    return {Cards::tr("What was compared, by SHA-256"),
            {},
            std::make_shared<TableFigure>(std::vector<TableFigure::Column>{{{}, 1}, {{}, 4}}, rows)};
}

void addPair(Pages& pages, const Comparison& comparison)
{
    constexpr std::size_t kMostSlices = 12;
    pages.addSection(Cards::tr("%1: where").arg(pairText(comparison)),
                     {Cards::confusion(comparison, {}),
                      {Cards::slices(comparison, {.most = kMostSlices})},
                      {Cards::rows(comparison, api::ShownRows::Broken)},
                      {Cards::rows(comparison, api::ShownRows::Fixed)}});
    pages.addSection(Cards::tr("%1: why").arg(pairText(comparison)),
                     {{Cards::overlay(comparison, {})}, {Cards::changes(comparison, {})}});
}

void addAll(Pages& pages, Comparison comparison)
{
    constexpr std::size_t kMostFeatures = 15;
    constexpr qsizetype kMostClasses = 4;
    pages.addTitle(Cards::tr("Predicting %1, on %2 rows. Written on %3.")
                       .arg(qs(comparison->target), countText(comparison->rows),
                            QDateTime::currentDateTime().toString(QStringLiteral("yyyy-MM-dd HH:mm"))));
    CardRows verdicts = Cards::verdicts(comparison, {});
    append(verdicts, Cards::notes(comparison));
    append(verdicts, Cards::metrics(comparison));
    verdicts.push_back({Cards::cost(comparison)});
    pages.addSection({}, verdicts);

    CardRows curves;
    const QStringList classes = comparison.classes();
    for (const QString& label : comparison->task == api::ComparedTask::Multiclass
                                    ? classes.mid(0, kMostClasses)
                                    : QStringList{classes.value(1)})
        append(curves, Cards::curves(comparison, label.toStdString()));
    append(curves, Cards::training(comparison));
    pages.addSection(Cards::tr("Curves"), curves);

    for (comparison.candidate = 1; comparison.candidate < comparison.count(); ++comparison.candidate)
        addPair(pages, comparison);
    pages.addSection(Cards::tr("Features"),
                     {{Cards::importance(comparison, kMostFeatures)}, {identities(comparison)}});
}

} // namespace

void drawReport(const Workspace& workspace, const ReportOrder& order)
{
    EngineClient client(workspace, [](const std::string&) {});
    const QString file = qs(order.file);
    const api::ComparisonOutcome outcome = client.call(api::compareVersions, order.comparison);
    if (const auto* different = std::get_if<api::DifferentRows>(&outcome))
        throw badInput(different->summary);
    AnswerCache details(client);
    const Comparison comparison{std::make_shared<const api::Comparison>(std::get<api::Comparison>(outcome)),
                                &details};
    if (!comparison.hasRows())
        throw badInput(comparison->summary);

    Theme::instance().apply(false);
    QStringList candidates;
    for (std::size_t index = 1; index < comparison.count(); ++index)
        candidates << comparison.reference(index);
    QSaveFile saved(file);
    bool drawn = false;
    if (saved.open(QIODevice::WriteOnly)) {
        Pages pages(
            saved,
            Cards::tr("%1 against %2").arg(candidates.join(QStringLiteral(", ")), comparison.reference(0)));
        addAll(pages, comparison);
        drawn = pages.finish();
    }
    if (!drawn || !saved.commit())
        throw badInput(Cards::tr("Cannot write %1: %2").arg(file, saved.errorString()).toStdString());
}

} // namespace trainyard
