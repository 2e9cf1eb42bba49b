#include "registry/alias_chips.h"

#include "contract/model_reference.h"
#include "registry/version_list.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace trainyard {
namespace {

constexpr int kChipPadding = 8;
constexpr int kWidestChip = 180;

class Chip : public QAbstractButton {
public:
    Chip(VersionList& list, std::string name, std::string alias)
        : m_list(list), m_name(std::move(name)), m_alias(std::move(alias))
    {
        setFocusPolicy(Qt::StrongFocus);
        setCursor(Qt::OpenHandCursor);
        setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    }

    QSize sizeHint() const override { return chipSize(text()) + QSize(0, 2); }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        paintChip(painter, rect(), m_alias, text());
        if (hasFocus()) {
            painter.setPen(Theme::colour(Tone::Accent));
            painter.setBrush(Qt::NoBrush);
            painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), height() / 2.0,
                                    height() / 2.0);
        }
    }

    void mousePressEvent(QMouseEvent* event) override
    {
        m_pressed = event->pos();
        m_pulled = m_cancelled = false;
        QAbstractButton::mousePressEvent(event);
    }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        m_pulled =
            m_pulled || (event->pos() - m_pressed).manhattanLength() >= QApplication::startDragDistance();
        if (m_pulled && !m_cancelled && event->buttons().testFlag(Qt::LeftButton)) {
            setDown(false);
            m_list.pullAlias(m_name, m_alias, event->globalPosition().toPoint());
        }
    }

    void mouseReleaseEvent(QMouseEvent* event) override
    {
        m_list.dropAlias();
        QAbstractButton::mouseReleaseEvent(event);
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        m_cancelled = event->key() == Qt::Key_Escape;
        if (m_cancelled)
            m_list.cancelDrag();
        else
            QAbstractButton::keyPressEvent(event);
    }

private:
    VersionList& m_list;
    std::string m_name;
    std::string m_alias;
    QPoint m_pressed;
    bool m_pulled = false;
    bool m_cancelled = false;
};

} // namespace

QSize chipSize(const QString& text)
{
    const int width = QFontMetrics(Theme::font(Theme::kSmallText, true)).horizontalAdvance(text) + 2;
    return {std::min(width + 2 * kChipPadding, kWidestChip), kChipHeight};
}

void paintChip(QPainter& painter, const QRect& place, const std::string& alias, const QString& text)
{
    const Tone tone = alias == kDefaultAlias ? Tone::Muted : Tone::Accent;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Theme::tint(tone, 44));
    painter.drawRoundedRect(place, place.height() / 2.0, place.height() / 2.0);
    painter.setFont(Theme::font(Theme::kSmallText, true));
    painter.setPen(Theme::colour(tone));
    painter.drawText(place, Qt::AlignCenter,
                     painter.fontMetrics().elidedText(text.isEmpty() ? qs(alias) : text, Qt::ElideMiddle,
                                                      place.width() - 2 * kChipPadding));
}

std::vector<std::pair<std::string, QRect>> chipsIn(const QRect& cell, const Strings& aliases)
{
    std::vector<std::pair<std::string, QRect>> chips;
    QPoint corner(cell.left() + 6, cell.top() + (cell.height() - kChipHeight) / 2);
    for (const auto& alias : aliases) {
        chips.emplace_back(alias, QRect(corner, chipSize(qs(alias))));
        corner.setX(chips.back().second.right() + 5);
    }
    return chips;
}

AliasBar::AliasBar(VersionList& list) : m_list(list)
{
    m_chips->setContentsMargins({});
    m_chips->setSpacing(6);
    m_chips->setAlignment(Qt::AlignLeft);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFixedHeight(kChipHeight + 2);
}

void AliasBar::present(const api::RegisteredModel* model)
{
    const api::RegisteredModel shown = model ? *model : api::RegisteredModel();
    if (shown.name == m_name && shown.aliases == m_aliases)
        return;
    m_name = shown.name;
    m_aliases = shown.aliases;
    while (const std::unique_ptr<QLayoutItem> old{m_chips->takeAt(0)}) {
        // The release of a button that is being dragged would never arrive.
        if (old->widget()->hasFocus())
            m_list.cancelDrag();
        old->widget()->hide();
        old->widget()->deleteLater();
    }
    for (const auto& [alias, version] : m_aliases) {
        auto* chip = new Chip(m_list, m_name, alias);
        chip->setText(QStringLiteral("%1 → %2").arg(qs(alias), QString::number(version)));
        chip->setAccessibleName(tr("Alias %1").arg(qs(alias)));
        const QString meaning = alias == kDefaultAlias
                                    ? tr("The name %1 alone means this version.").arg(qs(m_name)) + '\n'
                                    : QString();
        chip->setToolTip(plainTip(meaning + tr("Drag it onto a version to move it, or click for more.")));
        connect(chip, &Chip::clicked, this, [this, chip, name = alias] {
            emit menuWanted(name, chip->mapToGlobal(chip->rect().bottomLeft()));
        });
        m_chips->addWidget(chip);
    }
}

} // namespace trainyard
