// Model-written, as of March 2026.

/**
 * An operator is a set of lines that one fare covers. Each airport express is its own operator, because its fare
 * includes a seat.
 */
export const CITY_OPERATORS = ["metro", "toei", "jr", "yurikamome", "rinkai"] as const;
export const AIRPORT_OPERATORS = {
  "Haneda Airport": ["monorail", "keikyu"],
  "Narita Airport": ["keisei", "skyliner", "nex"],
} as const;
export type Operator =
  (typeof CITY_OPERATORS)[number] | (typeof AIRPORT_OPERATORS)[keyof typeof AIRPORT_OPERATORS][number];

type Stop = { station: string; km: number };
export type Line = {
  name: string;
  ja: string;
  ko: string;
  operator: Operator;
  stops: Stop[];
  loop?: true;
  /** Set for a line that is faster or slower than a subway. */
  minutesPerKm?: number;
};

/** Reads "Asakusa 0, Tawaramachi 0.8": each station with its operating kilometres from the first. */
const stops = (list: string): Stop[] =>
  list.split(",").map((stop) => {
    const gap = stop.lastIndexOf(" ");
    return { station: stop.slice(0, gap).trim(), km: Number(stop.slice(gap)) };
  });

const line = (operator: Operator, name: string, ja: string, ko: string, list: string, minutesPerKm?: number): Line => ({
  operator,
  name,
  ja,
  ko,
  stops: stops(list),
  minutesPerKm,
});

export const lines: Line[] = [
  line(
    "metro",
    "Ginza Line",
    "銀座線",
    "긴자선",
    `Asakusa 0, Tawaramachi 0.8, Inaricho 1.5, Ueno 2.2, Ueno-hirokoji 2.7, Suehirocho 3.3, Kanda 4.4,
    Mitsukoshimae 5.1, Nihombashi 5.7, Kyobashi 6.4, Ginza 7.1, Shimbashi 8.0, Toranomon 8.8, Tameike-sanno 9.4,
    Akasaka-mitsuke 10.3, Aoyama-itchome 11.6, Gaiemmae 12.3, Omotesando 13.0, Shibuya 14.2`,
  ),
  line(
    "metro",
    "Marunouchi Line",
    "丸ノ内線",
    "마루노우치선",
    `Ikebukuro 0, Shin-otsuka 1.8, Myogadani 3.0, Korakuen 4.8, Hongo-sanchome 5.6, Ochanomizu 6.4, Awajicho 7.2,
    Otemachi 8.1, Tokyo 8.7, Ginza 9.8, Kasumigaseki 10.8, Kokkai-gijidomae 11.5, Akasaka-mitsuke 12.4, Yotsuya 13.7,
    Yotsuya-sanchome 14.7, Shinjuku-gyoemmae 15.6, Shinjuku-sanchome 16.3, Shinjuku 16.6, Nishi-shinjuku 17.4,
    Nakano-sakaue 18.5, Shin-nakano 19.6, Higashi-koenji 20.6, Shin-koenji 21.5, Minami-asagaya 22.7, Ogikubo 24.2`,
  ),
  line(
    "metro",
    "Marunouchi Line (Honancho branch)",
    "丸ノ内線（方南町支線）",
    "마루노우치선(호난초 지선)",
    "Nakano-sakaue 0, Nakano-shimbashi 1.3, Nakano-fujimicho 1.9, Honancho 3.2",
  ),
  line(
    "metro",
    "Hibiya Line",
    "日比谷線",
    "히비야선",
    `Kita-senju 0, Minami-senju 2.1, Minowa 2.9, Iriya 4.1, Ueno 5.3, Naka-okachimachi 5.8, Akihabara 6.8,
    Kodemmacho 7.7, Ningyocho 8.3, Kayabacho 9.2, Hatchobori 9.7, Tsukiji 10.7, Higashi-ginza 11.3, Ginza 11.7,
    Hibiya 12.1, Kasumigaseki 13.3, Toranomon Hills 14.1, Kamiyacho 14.6, Roppongi 16.1, Hiroo 17.8, Ebisu 19.3,
    Naka-meguro 20.3`,
  ),
  line(
    "metro",
    "Tozai Line",
    "東西線",
    "도자이선",
    `Nakano 0, Ochiai 2.0, Takadanobaba 3.9, Waseda 5.6, Kagurazaka 6.8, Iidabashi 8.0, Kudanshita 8.7, Takebashi 9.7,
    Otemachi 10.7, Nihombashi 11.5, Kayabacho 12.0, Monzen-nakacho 13.8, Kiba 14.9, Toyocho 15.8,
    Minami-sunamachi 17.0, Nishi-kasai 19.7, Kasai 20.9, Urayasu 22.8, Minami-gyotoku 24.0, Gyotoku 25.5, Myoden 26.8,
    Baraki-nakayama 28.9, Nishi-funabashi 30.8`,
  ),
  line(
    "metro",
    "Chiyoda Line",
    "千代田線",
    "지요다선",
    `Ayase 0, Kita-senju 2.6, Machiya 5.2, Nishi-nippori 6.9, Sendagi 7.8, Nezu 8.8, Yushima 10.0,
    Shin-ochanomizu 11.2, Otemachi 12.5, Nijubashimae 13.2, Hibiya 13.9, Kasumigaseki 14.7, Kokkai-gijidomae 15.5,
    Akasaka 16.3, Nogizaka 17.4, Omotesando 18.8, Meiji-jingumae 19.7, Yoyogi-koen 20.9, Yoyogi-uehara 21.9`,
  ),
  line(
    "metro",
    "Chiyoda Line (Kita-ayase branch)",
    "千代田線（北綾瀬支線）",
    "지요다선(기타아야세 지선)",
    "Ayase 0, Kita-ayase 2.1",
  ),
  line(
    "metro",
    "Yurakucho Line",
    "有楽町線",
    "유라쿠초선",
    `Wakoshi 0, Chikatetsu-narimasu 2.2, Chikatetsu-akatsuka 3.6, Heiwadai 5.4, Hikawadai 6.8, Kotake-mukaihara 8.3,
    Senkawa 9.3, Kanamecho 10.3, Ikebukuro 11.5, Higashi-ikebukuro 12.4, Gokokuji 13.5, Edogawabashi 14.8,
    Iidabashi 16.4, Ichigaya 17.5, Kojimachi 18.4, Nagatacho 19.3, Sakuradamon 20.2, Yurakucho 21.2,
    Ginza-itchome 21.7, Shintomicho 22.4, Tsukishima 23.7, Toyosu 25.1, Tatsumi 26.8, Shin-kiba 28.3`,
  ),
  line(
    "metro",
    "Hanzomon Line",
    "半蔵門線",
    "한조몬선",
    `Shibuya 0, Omotesando 1.3, Aoyama-itchome 2.7, Nagatacho 4.1, Hanzomon 5.1, Kudanshita 6.7, Jimbocho 7.1,
    Otemachi 8.8, Mitsukoshimae 9.5, Suitengumae 10.8, Kiyosumi-shirakawa 12.5, Sumiyoshi 14.4, Kinshicho 15.4,
    Oshiage 16.8`,
  ),
  line(
    "metro",
    "Namboku Line",
    "南北線",
    "난보쿠선",
    `Meguro 0, Shirokanedai 1.3, Shirokane-takanawa 2.3, Azabu-juban 3.6, Roppongi-itchome 4.8, Tameike-sanno 5.7,
    Nagatacho 6.6, Yotsuya 7.9, Ichigaya 8.9, Iidabashi 10.0, Korakuen 11.4, Todaimae 12.7, Hon-komagome 13.6,
    Komagome 15.0, Nishigahara 16.4, Oji 17.4, Oji-kamiya 18.6, Shimo 20.2, Akabane-iwabuchi 21.3`,
  ),
  line(
    "metro",
    "Fukutoshin Line",
    "副都心線",
    "후쿠토신선",
    `Wakoshi 0, Chikatetsu-narimasu 2.2, Chikatetsu-akatsuka 3.6, Heiwadai 5.4, Hikawadai 6.8, Kotake-mukaihara 8.3,
    Senkawa 9.4, Kanamecho 10.4, Ikebukuro 11.3, Zoshigaya 13.1, Nishi-waseda 14.6, Higashi-shinjuku 15.5,
    Shinjuku-sanchome 16.6, Kita-sando 18.0, Meiji-jingumae 19.2, Shibuya 20.2`,
  ),
  line(
    "toei",
    "Toei Asakusa Line",
    "都営浅草線",
    "도에이 아사쿠사선",
    `Nishi-magome 0, Magome 1.2, Nakanobu 2.1, Togoshi 3.2, Gotanda 4.8, Takanawadai 5.5, Sengakuji 6.9, Mita 8.0,
    Daimon 9.5, Shimbashi 10.5, Higashi-ginza 11.4, Takaracho 12.2, Nihombashi 13.0, Ningyocho 13.8,
    Higashi-nihombashi 14.5, Asakusabashi 15.2, Kuramae 15.9, Asakusa 16.8, Honjo-azumabashi 17.5, Oshiage 18.3`,
  ),
  line(
    "toei",
    "Toei Mita Line",
    "都営三田線",
    "도에이 미타선",
    `Meguro 0, Shirokanedai 1.3, Shirokane-takanawa 2.3, Mita 4.0, Shibakoen 4.6, Onarimon 5.3, Uchisaiwaicho 6.4,
    Hibiya 7.3, Otemachi 8.2, Jimbocho 9.6, Suidobashi 10.6, Kasuga 11.3, Hakusan 12.7, Sengoku 13.7, Sugamo 14.6,
    Nishi-sugamo 16.0, Shin-itabashi 17.0, Itabashi-kuyakushomae 17.9, Itabashi-honcho 19.1, Motohasunuma 20.0,
    Shimura-sakaue 21.1, Shimura-sanchome 22.0, Hasune 23.2, Nishidai 24.0, Takashimadaira 25.0,
    Shin-takashimadaira 25.7, Nishi-takashimadaira 26.5`,
  ),
  line(
    "toei",
    "Toei Shinjuku Line",
    "都営新宿線",
    "도에이 신주쿠선",
    `Shinjuku 0, Shinjuku-sanchome 0.8, Akebonobashi 2.3, Ichigaya 3.7, Kudanshita 5.0, Jimbocho 5.6, Ogawamachi 6.5,
    Iwamotocho 7.3, Bakuro-yokoyama 8.1, Hamacho 8.7, Morishita 9.5, Kikukawa 10.3, Sumiyoshi 11.2, Nishi-ojima 12.2,
    Ojima 12.9, Higashi-ojima 14.1, Funabori 15.8, Ichinoe 17.5, Mizue 19.2, Shinozaki 20.7, Motoyawata 23.5`,
  ),
  // The line is shaped like a 6. Trains start at Tochomae, go round, and pass it again on their way out to Hikarigaoka.
  line(
    "toei",
    "Toei Oedo Line",
    "都営大江戸線",
    "도에이 오에도선",
    `Tochomae 0, Shinjuku-nishiguchi 0.8, Higashi-shinjuku 2.2, Wakamatsu-kawada 3.2, Ushigome-yanagicho 3.8,
    Ushigome-kagurazaka 4.8, Iidabashi 5.8, Kasuga 6.8, Hongo-sanchome 7.6, Ueno-okachimachi 8.7,
    Shin-okachimachi 9.5, Kuramae 10.5, Ryogoku 11.7, Morishita 12.7, Kiyosumi-shirakawa 13.3, Monzen-nakacho 14.5,
    Tsukishima 15.9, Kachidoki 16.7, Tsukijishijo 18.2, Shiodome 19.1, Daimon 20.0, Akabanebashi 21.3,
    Azabu-juban 22.1, Roppongi 23.2, Aoyama-itchome 24.5, Kokuritsu-kyogijo 25.7, Yoyogi 27.2, Shinjuku 27.8,
    Tochomae 28.6, Nishi-shinjuku-gochome 29.4, Nakano-sakaue 30.6, Higashi-nakano 31.6, Nakai 32.4,
    Ochiai-minami-nagasaki 33.7, Shin-egota 35.3, Nerima 36.9, Toshimaen 37.8, Nerima-kasugacho 39.3,
    Hikarigaoka 40.7`,
  ),
  {
    loop: true,
    ...line(
      "jr",
      "JR Yamanote Line",
      "JR山手線",
      "JR 야마노테선",
      `Shinagawa 0, Osaki 2.0, Gotanda 2.9, Meguro 4.1, Ebisu 5.6, Shibuya 7.2, Harajuku 8.4, Yoyogi 9.9,
      Shinjuku 10.6, Shin-okubo 11.9, Takadanobaba 13.3, Mejiro 14.2, Ikebukuro 15.4, Otsuka 17.2, Sugamo 18.3,
      Komagome 19.0, Tabata 20.6, Nishi-nippori 21.4, Nippori 21.9, Uguisudani 23.0, Ueno 24.1, Okachimachi 24.7,
      Akihabara 25.7, Kanda 26.4, Tokyo 27.7, Yurakucho 28.5, Shimbashi 29.6, Hamamatsucho 30.8, Tamachi 32.3,
      Takanawa Gateway 33.6, Shinagawa 34.5`,
    ),
  },
  line(
    "jr",
    "JR Chuo Line (rapid)",
    "JR中央線快速",
    "JR 주오선 쾌속",
    `Tokyo 0, Kanda 1.3, Ochanomizu 2.6, Yotsuya 6.6, Shinjuku 10.3, Nakano 14.7, Ogikubo 18.7, Kichijoji 22.5,
    Mitaka 24.1`,
    0.95,
  ),
  line(
    "jr",
    "JR Chuo-Sobu Line",
    "JR中央・総武線",
    "JR 주오·소부선",
    `Mitaka 0, Kichijoji 1.6, Nishi-ogikubo 3.5, Ogikubo 5.4, Asagaya 6.8, Koenji 8.0, Nakano 9.4, Higashi-nakano 11.3,
    Okubo 12.4, Shinjuku 13.8, Yoyogi 14.5, Sendagaya 15.5, Shinanomachi 16.2, Yotsuya 17.5, Ichigaya 18.3,
    Iidabashi 19.8, Suidobashi 20.7, Ochanomizu 21.5, Akihabara 22.4, Asakusabashi 23.5, Ryogoku 24.3, Kinshicho 25.8,
    Kameido 27.3, Hirai 29.2, Shin-koiwa 31.0, Koiwa 33.8, Ichikawa 36.4, Motoyawata 38.4, Shimosa-nakayama 40.0,
    Nishi-funabashi 41.6`,
  ),
  line(
    "jr",
    "JR Keiyo Line",
    "JR京葉線",
    "JR 게이요선",
    "Tokyo 0, Hatchobori 1.2, Etchujima 2.8, Shiomi 5.4, Shin-kiba 7.4, Kasai-rinkai-koen 10.6, Maihama 12.7",
    0.8,
  ),
  line(
    "jr",
    "JR Saikyo Line",
    "JR埼京線",
    "JR 사이쿄선",
    "Osaki 0, Ebisu 3.6, Shibuya 5.2, Shinjuku 8.6, Ikebukuro 13.4",
  ),
  line(
    "yurikamome",
    "Yurikamome",
    "ゆりかもめ",
    "유리카모메",
    `Shimbashi 0, Shiodome 0.4, Takeshiba 1.6, Hinode 2.2, Shibaura-futo 3.1, Odaiba-kaihinkoen 7.0, Daiba 7.8,
    Tokyo International Cruise Terminal 8.4, Telecom Center 9.2, Aomi 10.2, Tokyo Big Sight 11.3, Ariake 12.0,
    Ariake-tennis-no-mori 12.7, Shijo-mae 13.5, Shin-toyosu 14.0, Toyosu 14.7`,
  ),
  line(
    "rinkai",
    "Rinkai Line",
    "りんかい線",
    "린카이선",
    `Shin-kiba 0, Shinonome 2.2, Kokusai-tenjijo 3.5, Tokyo Teleport 4.9, Tennozu Isle 7.8, Shinagawa Seaside 8.9,
    Oimachi 10.5, Osaki 12.2`,
  ),
  // The airport lines list only the stations where a visitor changes. Each airport's terminals count as one station.
  line(
    "monorail",
    "Tokyo Monorail",
    "東京モノレール",
    "도쿄 모노레일",
    "Hamamatsucho 0, Tennozu Isle 4.0, Haneda Airport 17.0",
  ),
  line("keikyu", "Keikyu Line", "京急線", "게이큐선", "Sengakuji 0, Shinagawa 1.2, Haneda Airport 15.7", 1.3),
  line(
    "keisei",
    "Keisei Access Express",
    "京成アクセス特急",
    "게이세이 액세스 특급",
    "Oshiage 0, Narita Airport 58.3",
    0.93,
  ),
  line(
    "skyliner",
    "Keisei Skyliner",
    "京成スカイライナー",
    "게이세이 스카이라이너",
    "Ueno 0, Nippori 2.1, Narita Airport 64.1",
    0.67,
  ),
  line(
    "nex",
    "JR Narita Express",
    "JR成田エクスプレス",
    "JR 나리타 익스프레스",
    "Narita Airport 0, Tokyo 79.2, Shinagawa 86.0, Shibuya 93.2, Shinjuku 96.6",
    0.78,
  ),
];
