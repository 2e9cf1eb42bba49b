#include "kit/theme.h"

#include "kit/text.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>

namespace trainyard {
namespace {

// The series colours follow Okabe and Ito's palette.
const Theme::Colours& coloursFor(bool dark)
{
    static const Theme::Colours darkColours{0x15171c,
                                            0x1d2027,
                                            0x272b34,
                                            0x373d49,
                                            0xe6e9ef,
                                            0x9aa3b2,
                                            0x6b9bff,
                                            0x0d1426,
                                            0x4ccf94,
                                            0x5ec5d9,
                                            0xf0b64a,
                                            0xff7b72,
                                            {0x56b4e9, 0xe69f00, 0x2fbf94, 0xdd8fbb, 0xf0e442, 0xf07a38}};
    static const Theme::Colours lightColours{0xeff1f5,
                                             0xf9fafc,
                                             0xffffff,
                                             0xd3d8e0,
                                             0x1b2029,
                                             0x5d6675,
                                             0x2761d8,
                                             0xffffff,
                                             0x117a4d,
                                             0x0b7285,
                                             0x966000,
                                             0xc62f2b,
                                             {0x0072b2, 0xd98a00, 0x009e73, 0xc2619b, 0x8a7d00, 0xd55e00}};
    return dark ? darkColours : lightColours;
}

QByteArray resource(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

class TintedIcon : public QIconEngine {
public:
    TintedIcon(QString name, Tone tone) : m_name(std::move(name)), m_tone(tone) {}

    QIconEngine* clone() const override { return new TintedIcon(m_name, m_tone); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        const qreal scale = painter->deviceTransform().m11();
        painter->drawPixmap(rect, pixmap(rect.size() * std::max(scale, 1.0), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        const QColor colour = Theme::colour(mode == QIcon::Disabled ? Tone::Muted
                                            : state == QIcon::On    ? Tone::Accent
                                                                    : m_tone);
        const QString key = QStringLiteral("%1 %2 %3 %4 %5")
                                .arg(m_name, colour.name())
                                .arg(size.width())
                                .arg(size.height())
                                .arg(mode);
        QPixmap image;
        if (!QPixmapCache::find(key, &image)) {
            image = QPixmap(size);
            image.fill(Qt::transparent);
            QPainter painter(&image);
            painter.setOpacity(mode == QIcon::Disabled ? 0.45 : 1);
            QSvgRenderer(resource(QStringLiteral(":/icons/%1.svg").arg(m_name))
                             .replace("currentColor", colour.name().toLatin1()))
                .render(&painter);
            painter.end();
            QPixmapCache::insert(key, image);
        }
        return image;
    }

private:
    QString m_name;
    Tone m_tone;
};

// Fusion, with the project's own glyphs where Qt would draw its stock ones.
class FlatStyle : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        if (element == PE_IndicatorTabClose)
            Theme::icon("close", option->state.testFlag(State_MouseOver) ? Tone::Text : Tone::Muted)
                .paint(painter, option->rect.adjusted(2, 2, -2, -2));
        else if (element != PE_FrameFocusRect || (widget && !widget->inherits("QAbstractItemView")))
            QProxyStyle::drawPrimitive(element, option, painter, widget);
    }

    QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override
    {
        return which == SP_LineEditClearButton ? Theme::icon("close", Tone::Muted)
                                               : QProxyStyle::standardIcon(which, option, widget);
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override
    {
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_ComboBox_Popup ||
            hint == SH_UnderlineShortcut)
            return 0;
        return QProxyStyle::styleHint(hint, option, widget, data);
    }
};

QPalette paletteOf(const Theme::Colours& c)
{
    QPalette palette(c.text, c.raised, c.raised, c.border, c.border, c.text, c.text, c.raised, c.panel);
    palette.setColor(QPalette::ButtonText, c.text);
    palette.setColor(QPalette::Highlight, c.accent);
    palette.setColor(QPalette::HighlightedText, c.onAccent);
    palette.setColor(QPalette::PlaceholderText, c.muted);
    palette.setColor(QPalette::AlternateBase, c.canvas);
    palette.setColor(QPalette::Link, c.accent);
    for (const auto role : {QPalette::Text, QPalette::ButtonText, QPalette::WindowText})
        palette.setColor(QPalette::Disabled, role, c.muted);
    return palette;
}

QString styleSheetOf(const Theme::Colours& c)
{
    QString sheet = QString::fromUtf8(resource(QStringLiteral(":/window.qss")));
    for (const auto& [name, colour] :
         std::initializer_list<std::pair<const char*, QColor>>{{"@canvas", c.canvas},
                                                               {"@panel", c.panel},
                                                               {"@raised", c.raised},
                                                               {"@border", c.border},
                                                               {"@text", c.text},
                                                               {"@muted", c.muted},
                                                               {"@accent", c.accent},
                                                               {"@onAccent", c.onAccent},
                                                               {"@bad", c.bad},
                                                               {"@good", c.good},
                                                               {"@warning", c.warning},
                                                               {"@selection", Theme::tint(Tone::Accent, 48)},
                                                               {"@hover", Theme::tint(Tone::Muted, 36)},
                                                               {"@notice", Theme::tint(Tone::Warning, 36)}})
        sheet.replace(QLatin1String(name), colour.name(QColor::HexArgb));
    return sheet.replace("@small", QStringLiteral("%1px").arg(Theme::kSmallText))
        .replace("@title", QStringLiteral("%1px").arg(Theme::kTitleText));
}

} // namespace

Theme& Theme::instance()
{
    static Theme theme;
    return theme;
}

const Theme::Colours& Theme::colours()
{
    return coloursFor(instance().m_dark);
}

QColor Theme::colour(Tone tone)
{
    const Colours& c = colours();
    return std::array{c.text, c.muted, c.accent, c.onAccent, c.good, c.cached, c.warning, c.bad}.at(
        static_cast<std::size_t>(tone));
}

QColor Theme::tint(Tone tone, int alpha)
{
    QColor faint = colour(tone);
    faint.setAlpha(alpha);
    return faint;
}

QColor Theme::portColour(PortType type)
{
    static const std::map<PortType, int> series = {
        {PortType::Table, 0},  {PortType::Model, 1}, {PortType::Evaluation, 2}, {PortType::File, 3},
        {PortType::Folder, 3}, {PortType::Value, 4}, {PortType::List, 5}};
    return series.contains(type) ? seriesColour(series.at(type)) : colours().muted;
}

QColor Theme::seriesColour(qsizetype index)
{
    const QList<QColor>& series = colours().series;
    if (index < series.size())
        return series[index];
    // Turning by the golden angle keeps any number of further hues apart.
    const auto hue = static_cast<float>(std::fmod(static_cast<double>(index) * 0.382 + 0.45, 1));
    return QColor::fromHslF(hue, 0.62F, instance().isDark() ? 0.68F : 0.42F);
}

QFont Theme::font(int pixels, bool bold)
{
    QFont font(QStringLiteral("Inter"));
    font.setPixelSize(pixels);
    font.setWeight(bold ? QFont::DemiBold : QFont::Normal);
    // Hinted text changes its width as the canvas zooms.
    font.setHintingPreference(QFont::PreferVerticalHinting);
    return font;
}

QFont Theme::codeFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPixelSize(kBodyText - 1);
    return font;
}

QIcon Theme::icon(const QString& name, Tone tone)
{
    return QIcon(new TintedIcon(name, tone));
}

QIcon Theme::stepIcon(const std::string& uses)
{
    return findStepType(uses) ? icon(qs(uses), Tone::Accent) : icon("problem", Tone::Muted);
}

StateLook Theme::look(State state)
{
    const std::map<State, std::pair<QString, Tone>> looks = {
        {State::Pending, {tr("Waiting"), Tone::Muted}},
        {State::Queued, {tr("Queued"), Tone::Muted}},
        {State::Running, {tr("Running"), Tone::Accent}},
        {State::Succeeded, {tr("Succeeded"), Tone::Good}},
        {State::Cached, {tr("Cached"), Tone::Cached}},
        {State::Failed, {tr("Failed"), Tone::Bad}},
        {State::Rejected, {tr("Rejected"), Tone::Warning}},
        {State::Cancelled, {tr("Cancelled"), Tone::Muted}},
        {State::Paused, {tr("Paused"), Tone::Warning}},
        {State::Skipped, {tr("Skipped"), Tone::Muted}}};
    return {qs(stateName(state)), looks.at(state).first, looks.at(state).second};
}

void Theme::prepare()
{
    if (!qApp->styleSheet().isEmpty())
        return;
    QApplication::setStyle(new FlatStyle);
    QApplication::setFont(font(kBodyText));
}

void Theme::apply(bool dark)
{
    m_dark = dark;
    QApplication::setPalette(paletteOf(colours()));
    qApp->setStyleSheet(styleSheetOf(colours()));
    emit changed();
}

} // namespace trainyard
