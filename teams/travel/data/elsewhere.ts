/**
 * Places that people often ask about and this team has no facts on, as English|Japanese|Korean. Without a model, the
 * team notices such a place only if it is listed here. With a model, the list keeps "Kyoto's Imperial Palace" from
 * being taken for Tokyo's. Model-written, 2026.
 */
export const ELSEWHERE = `
Kyoto|京都|교토; Osaka|大阪|오사카; Nara|奈良; Kobe|神戸|고베; Nagoya|名古屋|나고야; Yokohama|横浜|요코하마
Kamakura|鎌倉|가마쿠라/카마쿠라; Hakone|箱根|하코네; Nikko|日光東照宮|닛코; Sapporo|札幌|삿포로; Hokkaido|北海道|홋카이도/북해도
Fukuoka|福岡|후쿠오카; Hakata|博多|하카타; Okinawa|沖縄|오키나와; Naha|那覇|나하; Hiroshima|広島|히로시마; Sendai|仙台|센다이
Kanazawa|金沢|가나자와; Nagasaki|長崎|나가사키; Nagano|長野|나가노; Kumamoto|熊本|구마모토; Kagoshima|鹿児島|가고시마
Hakodate|函館|하코다테; Otaru|小樽|오타루; Beppu|別府|벳푸; Yufuin|湯布院/由布院|유후인; Karuizawa|軽井沢|가루이자와; Atami|熱海|아타미
Kawagoe|川越|가와고에; Kawasaki|川崎|가와사키; Chiba|千葉|지바/치바; Saitama|埼玉|사이타마; Enoshima|江の島/江ノ島|에노시마
Shizuoka|静岡|시즈오카; Niigata|新潟|니가타; Okayama|岡山|오카야마; Kyushu|九州|규슈/큐슈; Kansai|関西|간사이; Shikoku|四国|시코쿠
Mount Fuji/Mt Fuji/Fuji|富士山|후지산; Mount Takao/Takao|高尾山|다카오산; Hachioji|八王子|하치오지; Tachikawa|立川|다치카와
Shimokitazawa|下北沢|시모키타자와; Jiyugaoka|自由が丘|지유가오카; Izu|伊豆|이즈; Ogasawara|小笠原|오가사와라
Namba|難波|난바; Umeda|梅田|우메다; Dotonbori|道頓堀|도톤보리; Gion|祇園|기온거리; Arashiyama|嵐山|아라시야마
Universal Studios/USJ|ユニバ|유니버설 스튜디오
Seoul|ソウル|서울; Busan|釜山/プサン|부산; Jeju|済州/チェジュ|제주/제주도; Incheon|仁川|인천; Daegu|大邱|대구; Gyeongju|慶州|경주
Gangneung|江陵|강릉; Jeonju|全州|전주; Myeongdong|明洞|명동; Gangnam|江南|강남; Hongdae|弘大|홍대; Korea|韓国|한국
Taipei|台北|타이베이; Taiwan|台湾|대만; Hong Kong|香港|홍콩; Shanghai|上海|상하이; Beijing|北京|베이징; China|中国|중국
Bangkok|バンコク|방콕; Singapore|シンガポール|싱가포르; Hanoi|ハノイ|하노이; Da Nang|ダナン|다낭; Bali|バリ島|발리; Manila|マニラ|마닐라
Thailand|タイ|태국; Vietnam|ベトナム|베트남; India|インド|인도; Delhi|デリー|델리; Dubai|ドバイ|두바이; Istanbul|イスタンブール|이스탄불
Paris|パリ|파리; London|ロンドン|런던; Rome|ローマ|로마; Berlin|ベルリン|베를린; Madrid|マドリード|마드리드; Lisbon|リスボン|리스본
Barcelona|バルセロナ|바르셀로나; Amsterdam|アムステルダム|암스테르담; Vienna|ウィーン|비엔나; Prague|プラハ|프라하; Venice|ベネチア|베네치아
France|フランス|프랑스; Italy|イタリア|이탈리아; Spain|スペイン|스페인; Germany|ドイツ|독일; England|イギリス|영국; Europe|ヨーロッパ|유럽
Eiffel Tower|エッフェル塔|에펠탑; Louvre|ルーブル|루브르; Iceland|アイスランド|아이슬란드; Cairo|カイロ市|카이로
New York/NYC|ニューヨーク|뉴욕; Los Angeles|ロサンゼルス|로스앤젤레스; San Francisco|サンフランシスコ|샌프란시스코; Chicago|シカゴ|시카고
Hawaii|ハワイ|하와이; Guam|グアム|괌; America/USA|アメリカ|미국; Canada|カナダ|캐나다; Toronto|トロント|토론토; Vancouver|バンクーバー|밴쿠버
Aomori|青森|아오모리; Iwate|岩手|이와테; Akita|秋田|아키타; Yamagata|山形|야마가타; Miyagi|宮城|미야기; Fukushima|福島|후쿠시마
Ibaraki|茨城|이바라키; Tochigi|栃木|도치기; Gunma|群馬|군마; Kanagawa|神奈川|가나가와; Yamanashi|山梨|야마나시; Toyama|富山|도야마
Fukui|福井|후쿠이; Gifu|岐阜|기후현; Aichi|愛知|아이치; Shiga|滋賀|시가현; Hyogo|兵庫|효고; Wakayama|和歌山|와카야마; Tottori|鳥取|돗토리
Shimane|島根|시마네; Tokushima|徳島|도쿠시마; Kagawa|香川|가가와; Ehime|愛媛|에히메; Kochi|高知|고치현; Oita|大分県|오이타
Miyazaki|宮崎|미야자키; Tohoku|東北|도호쿠; Morioka|盛岡|모리오카; Hirosaki|弘前|히로사키; Asahikawa|旭川|아사히카와; Furano|富良野|후라노
Niseko|ニセコ|니세코; Kushiro|釧路|구시로; Matsushima|松島|마쓰시마; Utsunomiya|宇都宮|우쓰노미야; Kusatsu|草津|구사쓰/쿠사츠
Chichibu|秩父|지치부; Odawara|小田原|오다와라; Kawaguchiko|河口湖|가와구치코; Matsumoto|松本|마쓰모토/마츠모토; Hakuba|白馬|하쿠바
Takayama|飛騨高山/飛騨|다카야마; Shirakawa-go|白川郷|시라카와고; Hamamatsu|浜松|하마마쓰; Ise|伊勢神宮/伊勢志摩|이세 신궁; Uji|宇治|우지
Himeji|姫路|히메지; Kurashiki|倉敷|구라시키; Onomichi|尾道|오노미치; Miyajima|宮島|미야지마; Izumo|出雲|이즈모; Matsue|松江|마쓰에
Shimonoseki|下関|시모노세키; Takamatsu|高松|다카마쓰/다카마츠; Matsuyama|松山|마쓰야마/마츠야마; Naoshima|直島|나오시마
Kitakyushu|北九州|기타큐슈; Yakushima|屋久島|야쿠시마; Ishigaki|石垣島|이시가키; Miyakojima|宮古島|미야코지마
Yeosu|麗水|여수; Sokcho|束草|속초; Tongyeong|統営|통영; Suwon|水原|수원; Chuncheon|春川|춘천; Gwangju|光州|광주; Pohang|浦項|포항
Tsukuba|つくば|쓰쿠바; Iwaki|いわき市|이와키; Saga|佐賀|사가; Namhae|南海郡|남해; Gimhae|金海|김해; Donghae|東海市|동해; Jinhae|鎮海|진해
Sydney|シドニー|시드니; Melbourne|メルボルン|멜버른; Australia|オーストラリア|호주
`
  .trim()
  .split(/; |\n/)
  .map((row) => row.split("|"));
