// Model-written, as of March 2026.

type Station = {
  /** The English name as on the signs, without macrons. Every other file identifies a station by this name. */
  name: string;
  ja: string;
  ko: string;
  /** Other names and spellings, in any of the three languages or in Chinese. */
  aliases: string[];
};

/**
 * Each row has the English, Japanese and Korean names, then any aliases. Stations are grouped by the first line that
 * serves them.
 */
const NAMES = `
Asakusa|浅草|아사쿠사|あさくさ|淺草
Tawaramachi|田原町|다와라마치|타와라마치
Inaricho|稲荷町|이나리초
Ueno|上野|우에노|うえの
Ueno-hirokoji|上野広小路|우에노히로코지
Suehirocho|末広町|스에히로초
Kanda|神田|간다|칸다
Mitsukoshimae|三越前|미쓰코시마에|미츠코시마에
Nihombashi|日本橋|니혼바시|Nihonbashi
Kyobashi|京橋|교바시|쿄바시
Ginza|銀座|긴자|ぎんざ|银座
Shimbashi|新橋|신바시|Shinbashi
Toranomon|虎ノ門|도라노몬|虎の門|토라노몬
Tameike-sanno|溜池山王|다메이케산노|타메이케산노
Akasaka-mitsuke|赤坂見附|아카사카미쓰케|아카사카미츠케
Aoyama-itchome|青山一丁目|아오야마잇초메|Aoyama 1-chome
Gaiemmae|外苑前|가이엔마에|Gaienmae
Omotesando|表参道|오모테산도|Omote-sando
Shibuya|渋谷|시부야|しぶや|涩谷|澀谷

Ikebukuro|池袋|이케부쿠로|いけぶくろ
Shin-otsuka|新大塚|신오쓰카|신오츠카
Myogadani|茗荷谷|묘가다니
Korakuen|後楽園|고라쿠엔|코라쿠엔
Hongo-sanchome|本郷三丁目|혼고산초메|Hongo 3-chome
Ochanomizu|御茶ノ水|오차노미즈|お茶の水|御茶の水
Awajicho|淡路町|아와지초
Otemachi|大手町|오테마치
Tokyo|東京|도쿄|토쿄|东京|동경
Kasumigaseki|霞ケ関|가스미가세키|霞が関|霞ヶ関|카스미가세키
Kokkai-gijidomae|国会議事堂前|곳카이기지도마에|국회의사당앞
Yotsuya|四ツ谷|요쓰야|四谷|요츠야
Yotsuya-sanchome|四谷三丁目|요쓰야산초메|Yotsuya 3-chome|요츠야산초메
Shinjuku-gyoemmae|新宿御苑前|신주쿠교엔마에|Shinjuku-gyoenmae
Shinjuku-sanchome|新宿三丁目|신주쿠산초메|Shinjuku 3-chome
Shinjuku|新宿|신주쿠|신쥬쿠|しんじゅく
Nishi-shinjuku|西新宿|니시신주쿠
Nakano-sakaue|中野坂上|나카노사카우에
Shin-nakano|新中野|신나카노
Higashi-koenji|東高円寺|히가시코엔지
Shin-koenji|新高円寺|신코엔지
Minami-asagaya|南阿佐ケ谷|미나미아사가야|南阿佐ヶ谷
Ogikubo|荻窪|오기쿠보
Nakano-shimbashi|中野新橋|나카노신바시|Nakano-shinbashi
Nakano-fujimicho|中野富士見町|나카노후지미초
Honancho|方南町|호난초

Kita-senju|北千住|기타센주|키타센주
Minami-senju|南千住|미나미센주
Minowa|三ノ輪|미노와
Iriya|入谷|이리야
Naka-okachimachi|仲御徒町|나카오카치마치
Akihabara|秋葉原|아키하바라|Akiba|アキバ|あきはばら|秋叶原
Kodemmacho|小伝馬町|고덴마초|Kodenmacho|코덴마초
Ningyocho|人形町|닌교초
Kayabacho|茅場町|가야바초|카야바초
Hatchobori|八丁堀|핫초보리
Tsukiji|築地|쓰키지|츠키지|つきじ|筑地
Higashi-ginza|東銀座|히가시긴자
Hibiya|日比谷|히비야
Toranomon Hills|虎ノ門ヒルズ|도라노몬힐스|도라노몬힐즈|토라노몬힐즈
Kamiyacho|神谷町|가미야초|카미야초
Roppongi|六本木|롯폰기|롯본기|ろっぽんぎ
Hiroo|広尾|히로오|Hiro-o
Ebisu|恵比寿|에비스
Naka-meguro|中目黒|나카메구로

Nakano|中野|나카노
Ochiai|落合|오치아이
Takadanobaba|高田馬場|다카다노바바|타카다노바바
Waseda|早稲田|와세다
Kagurazaka|神楽坂|가구라자카|카구라자카
Iidabashi|飯田橋|이다바시|이이다바시
Kudanshita|九段下|구단시타|쿠단시타
Takebashi|竹橋|다케바시|타케바시
Monzen-nakacho|門前仲町|몬젠나카초
Kiba|木場|기바|키바
Toyocho|東陽町|도요초|토요초
Minami-sunamachi|南砂町|미나미스나마치
Nishi-kasai|西葛西|니시카사이
Kasai|葛西|가사이|카사이
Urayasu|浦安|우라야스
Minami-gyotoku|南行徳|미나미교토쿠
Gyotoku|行徳|교토쿠
Myoden|妙典|묘덴
Baraki-nakayama|原木中山|바라키나카야마
Nishi-funabashi|西船橋|니시후나바시

Kita-ayase|北綾瀬|기타아야세|키타아야세
Ayase|綾瀬|아야세
Machiya|町屋|마치야
Nishi-nippori|西日暮里|니시닛포리
Sendagi|千駄木|센다기
Nezu|根津|네즈
Yushima|湯島|유시마
Shin-ochanomizu|新御茶ノ水|신오차노미즈|新お茶の水
Nijubashimae|二重橋前|니주바시마에
Akasaka|赤坂|아카사카
Nogizaka|乃木坂|노기자카
Meiji-jingumae|明治神宮前|메이지진구마에|메이지신궁앞
Yoyogi-koen|代々木公園|요요기코엔
Yoyogi-uehara|代々木上原|요요기우에하라

Wakoshi|和光市|와코시
Chikatetsu-narimasu|地下鉄成増|지카테쓰나리마스|지하철나리마스
Chikatetsu-akatsuka|地下鉄赤塚|지카테쓰아카쓰카|지하철아카쓰카
Heiwadai|平和台|헤이와다이
Hikawadai|氷川台|히카와다이
Kotake-mukaihara|小竹向原|고타케무카이하라|코타케무카이하라
Senkawa|千川|센카와
Kanamecho|要町|가나메초|카나메초
Higashi-ikebukuro|東池袋|히가시이케부쿠로
Gokokuji|護国寺|고코쿠지
Edogawabashi|江戸川橋|에도가와바시
Ichigaya|市ケ谷|이치가야|市ヶ谷|市谷
Kojimachi|麹町|고지마치|麴町|코지마치
Nagatacho|永田町|나가타초
Sakuradamon|桜田門|사쿠라다몬
Yurakucho|有楽町|유라쿠초
Ginza-itchome|銀座一丁目|긴자잇초메|Ginza 1-chome
Shintomicho|新富町|신토미초
Tsukishima|月島|쓰키시마|츠키시마
Toyosu|豊洲|도요스|토요스
Tatsumi|辰巳|다쓰미|타츠미
Shin-kiba|新木場|신키바

Hanzomon|半蔵門|한조몬
Jimbocho|神保町|진보초|Jinbocho
Suitengumae|水天宮前|스이텐구마에
Kiyosumi-shirakawa|清澄白河|기요스미시라카와|키요스미시라카와
Sumiyoshi|住吉|스미요시
Kinshicho|錦糸町|긴시초|킨시초
Oshiage|押上|오시아게|スカイツリー前|おしあげ

Meguro|目黒|메구로
Shirokanedai|白金台|시로카네다이
Shirokane-takanawa|白金高輪|시로카네타카나와
Azabu-juban|麻布十番|아자부주반|아자부쥬반
Roppongi-itchome|六本木一丁目|롯폰기잇초메|Roppongi 1-chome
Todaimae|東大前|도다이마에|토다이마에
Hon-komagome|本駒込|혼코마고메
Komagome|駒込|고마고메|코마고메
Nishigahara|西ケ原|니시가하라|西ヶ原
Oji|王子|오지
Oji-kamiya|王子神谷|오지카미야
Shimo|志茂|시모
Akabane-iwabuchi|赤羽岩淵|아카바네이와부치

Zoshigaya|雑司が谷|조시가야|雑司ヶ谷
Nishi-waseda|西早稲田|니시와세다
Higashi-shinjuku|東新宿|히가시신주쿠
Kita-sando|北参道|기타산도|키타산도

Nishi-magome|西馬込|니시마고메
Magome|馬込|마고메
Nakanobu|中延|나카노부
Togoshi|戸越|도고시|토고시
Gotanda|五反田|고탄다
Takanawadai|高輪台|다카나와다이|타카나와다이
Sengakuji|泉岳寺|센가쿠지
Mita|三田|미타
Daimon|大門|다이몬
Takaracho|宝町|다카라초|타카라초
Higashi-nihombashi|東日本橋|히가시니혼바시|Higashi-nihonbashi
Asakusabashi|浅草橋|아사쿠사바시
Kuramae|蔵前|구라마에|쿠라마에
Honjo-azumabashi|本所吾妻橋|혼조아즈마바시

Shibakoen|芝公園|시바코엔
Onarimon|御成門|오나리몬
Uchisaiwaicho|内幸町|우치사이와이초
Suidobashi|水道橋|스이도바시
Kasuga|春日|가스가|카스가
Hakusan|白山|하쿠산
Sengoku|千石|센고쿠
Sugamo|巣鴨|스가모
Nishi-sugamo|西巣鴨|니시스가모
Shin-itabashi|新板橋|신이타바시
Itabashi-kuyakushomae|板橋区役所前|이타바시쿠야쿠쇼마에
Itabashi-honcho|板橋本町|이타바시혼초
Motohasunuma|本蓮沼|모토하스누마
Shimura-sakaue|志村坂上|시무라사카우에
Shimura-sanchome|志村三丁目|시무라산초메|Shimura 3-chome
Hasune|蓮根|하스네
Nishidai|西台|니시다이
Takashimadaira|高島平|다카시마다이라|타카시마다이라
Shin-takashimadaira|新高島平|신타카시마다이라
Nishi-takashimadaira|西高島平|니시타카시마다이라

Akebonobashi|曙橋|아케보노바시
Ogawamachi|小川町|오가와마치
Iwamotocho|岩本町|이와모토초
Bakuro-yokoyama|馬喰横山|바쿠로요코야마
Hamacho|浜町|하마초
Morishita|森下|모리시타
Kikukawa|菊川|기쿠카와|키쿠카와
Nishi-ojima|西大島|니시오지마
Ojima|大島|오지마
Higashi-ojima|東大島|히가시오지마
Funabori|船堀|후나보리
Ichinoe|一之江|이치노에
Mizue|瑞江|미즈에
Shinozaki|篠崎|시노자키
Motoyawata|本八幡|모토야와타

Tochomae|都庁前|도초마에|토초마에
Shinjuku-nishiguchi|新宿西口|신주쿠니시구치
Wakamatsu-kawada|若松河田|와카마쓰카와다|와카마츠카와다
Ushigome-yanagicho|牛込柳町|우시고메야나기초
Ushigome-kagurazaka|牛込神楽坂|우시고메카구라자카
Ueno-okachimachi|上野御徒町|우에노오카치마치
Shin-okachimachi|新御徒町|신오카치마치
Ryogoku|両国|료고쿠
Kachidoki|勝どき|가치도키|카치도키
Tsukijishijo|築地市場|쓰키지시조|츠키지시조
Shiodome|汐留|시오도메
Akabanebashi|赤羽橋|아카바네바시
Kokuritsu-kyogijo|国立競技場|고쿠리쓰쿄기조|국립경기장
Yoyogi|代々木|요요기
Nishi-shinjuku-gochome|西新宿五丁目|니시신주쿠고초메|Nishi-shinjuku 5-chome
Higashi-nakano|東中野|히가시나카노
Nakai|中井|나카이
Ochiai-minami-nagasaki|落合南長崎|오치아이미나미나가사키
Shin-egota|新江古田|신에고타
Nerima|練馬|네리마
Toshimaen|豊島園|도시마엔|토시마엔
Nerima-kasugacho|練馬春日町|네리마카스가초
Hikarigaoka|光が丘|히카리가오카

Shinagawa|品川|시나가와|しながわ
Osaki|大崎|오사키
Harajuku|原宿|하라주쿠|하라쥬쿠|はらじゅく
Shin-okubo|新大久保|신오쿠보
Mejiro|目白|메지로
Otsuka|大塚|오쓰카|오츠카
Tabata|田端|다바타|타바타
Nippori|日暮里|닛포리
Uguisudani|鶯谷|우구이스다니
Okachimachi|御徒町|오카치마치
Hamamatsucho|浜松町|하마마쓰초|하마마츠초
Tamachi|田町|다마치|타마치
Takanawa Gateway|高輪ゲートウェイ|다카나와게이트웨이|타카나와게이트웨이

Mitaka|三鷹|미타카
Kichijoji|吉祥寺|기치조지|키치조지
Nishi-ogikubo|西荻窪|니시오기쿠보
Asagaya|阿佐ケ谷|아사가야|阿佐ヶ谷
Koenji|高円寺|고엔지|코엔지
Okubo|大久保|오쿠보
Sendagaya|千駄ケ谷|센다가야|千駄ヶ谷
Shinanomachi|信濃町|시나노마치
Kameido|亀戸|가메이도|카메이도
Hirai|平井|히라이
Shin-koiwa|新小岩|신코이와
Koiwa|小岩|고이와|코이와
Ichikawa|市川|이치카와
Shimosa-nakayama|下総中山|시모사나카야마

Etchujima|越中島|엣추지마
Shiomi|潮見|시오미
Kasai-rinkai-koen|葛西臨海公園|가사이린카이코엔
Maihama|舞浜|마이하마|舞滨

Takeshiba|竹芝|다케시바|타케시바
Hinode|日の出|히노데
Shibaura-futo|芝浦ふ頭|시바우라후토
Odaiba-kaihinkoen|お台場海浜公園|오다이바카이힌코엔
Daiba|台場|다이바|台场
Tokyo International Cruise Terminal|東京国際クルーズターミナル|도쿄국제크루즈터미널
Telecom Center|テレコムセンター|텔레콤센터
Aomi|青海|아오미
Tokyo Big Sight|東京ビッグサイト|도쿄빅사이트|Big Sight|ビッグサイト|빅사이트
Ariake|有明|아리아케
Ariake-tennis-no-mori|有明テニスの森|아리아케테니스노모리
Shijo-mae|市場前|시조마에
Shin-toyosu|新豊洲|신토요스

Shinonome|東雲|시노노메
Kokusai-tenjijo|国際展示場|고쿠사이텐지조
Tokyo Teleport|東京テレポート|도쿄텔레포트
Tennozu Isle|天王洲アイル|덴노즈아일|텐노즈아일
Shinagawa Seaside|品川シーサイド|시나가와시사이드
Oimachi|大井町|오이마치

Haneda Airport|羽田空港|하네다공항|Haneda|HND|羽田|하네다
Narita Airport|成田空港|나리타공항|Narita|NRT|成田|나리타
`;

export const stations: Station[] = NAMES.trim()
  .split(/\n+/)
  .map((row) => {
    const [name = "", ja = "", ko = "", ...aliases] = row.split("|");
    return { name, ja, ko, aliases };
  });
